tilebase_library(tilebase_console STATIC describe.cpp interface.cpp program.cpp terminal.cpp)
