tilebase_library(tilebase_console STATIC program.cpp terminal.cpp)
target_link_libraries(tilebase_console PUBLIC tilebase_core)
