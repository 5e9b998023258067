tilebase_library(tilebase_core STATIC
  board.cpp cells.cpp file.cpp goal.cpp notation.cpp pages.cpp parallel.cpp rank.cpp symmetry.cpp
  table.cpp table_format.cpp table_names.cpp text.cpp)
target_include_directories(tilebase_core SYSTEM PRIVATE "${TILEBASE_XXHASH_INCLUDE_DIR}")
target_link_libraries(tilebase_core PRIVATE tilebase::zstd Threads::Threads)
# So that users can link it into a shared library.
set_target_properties(tilebase_core PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden EXPORT_NAME core)
