tilebase_library(tilebase_console STATIC program.cpp terminal.cpp)
