tilebase_part(tilebase_core
  axis.cpp axis_file.cpp board.cpp cells.cpp frame_store.cpp gaps.cpp given.cpp goal.cpp large_board.cpp
  large_notation.cpp lead.cpp metric.cpp missing.cpp notation.cpp os/file.cpp os/pages.cpp os/parallel.cpp
  os/quota.cpp os/safe_write.cpp pattern.cpp pattern_file.cpp rank.cpp raw_frames.cpp symmetry.cpp table.cpp
  table_format.cpp table_names.cpp text.cpp)
if(NOT TILEBASE_BARE)
  target_sources(tilebase_core PRIVATE os/environment.cpp os/zstd.cpp)
  target_link_libraries(tilebase_core PRIVATE tilebase::zstd)
endif()

if(TILEBASE_PROGRAMS) # What both programs do with options and the terminal. The library has none of it.
  tilebase_library(tilebase_console STATIC console/describe.cpp console/interface.cpp console/program.cpp console/terminal.cpp)
  tilebase_for_size(tilebase_console)
  set_source_files_properties(console/interface.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
