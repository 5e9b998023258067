tilebase_part(tilebase_core
  axis.cpp board.cpp cells.cpp moves.cpp notation.cpp os/file.cpp os/pages.cpp os/threads.cpp pattern.cpp rank.cpp
  symmetry.cpp table_file.cpp text.cpp)
if(NOT TILEBASE_BARE)
  target_sources(tilebase_core PRIVATE os/environment.cpp os/zstd.cpp)
  target_link_libraries(tilebase_core PRIVATE tilebase::zstd)
endif()

if(TILEBASE_PROGRAMS) # What both programs do with options and the terminal. The library has none of it.
  tilebase_library(tilebase_console STATIC console/describe.cpp console/interface.cpp console/program.cpp)
  # CLI11 is slow to compile, and is run once or never.
  set_source_files_properties(console/interface.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
endif()
