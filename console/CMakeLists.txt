tilebase_library(tilebase_console STATIC describe.cpp interface.cpp program.cpp terminal.cpp)
# No other file is to see the macros of cli11.hpp. Its code is for size, since it is run once or never.
set_source_files_properties(interface.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
