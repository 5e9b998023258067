tilebase_part(tilebase_search
  quick/beam.cpp quick/compass.cpp quick/descent.cpp quick/layers.cpp quick/lines.cpp quick/quick.cpp quick/score.cpp
  quick/terms.cpp quick/weights.cpp
  search/brief_pushes.cpp search/clock.cpp search/detours.cpp search/estimator.cpp search/search.cpp search/subtree.cpp
  search/axis_guides.cpp search/multi_search.cpp search/multi_tree.cpp
  search/large_groups.cpp search/large_guides.cpp search/large_patterns.cpp search/large_search.cpp search/large_sweep.cpp)
tilebase_for_speed(tilebase_search)

tilebase_library(tilebase STATIC
  grade/answer.cpp grade/boards.cpp grade/claims.cpp grade/extract.cpp grade/grade.cpp grade/line_claims.cpp grade/moves.cpp
  grade/pieces.cpp grade/play.cpp grade/rows.cpp grade/solution.cpp grade/spoiled.cpp grade/trace.cpp grade/words.cpp
  grade/wrappings.cpp
  lookup/kernel.cpp lookup/paths.cpp sample/sample.cpp sample/walks.cpp
  tables/catalog.cpp tables/verify.cpp tables/verify_axes.cpp tables/verify_patterns.cpp
  solver.cpp solver_large.cpp tilebase.cpp tilebase_large.cpp
  $<TARGET_OBJECTS:tilebase_core> $<TARGET_OBJECTS:tilebase_platform> $<TARGET_OBJECTS:tilebase_generator>
  $<TARGET_OBJECTS:tilebase_search>)
tilebase_vector_source(tilebase lookup/kernel_vectors.cpp)
add_library(tilebase::tilebase ALIAS tilebase)
target_compile_features(tilebase PUBLIC cxx_std_20)
target_include_directories(tilebase INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(tilebase PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
if(TILEBASE_BARE)
  target_sources(tilebase PRIVATE tables/bare.cpp)
  return()
endif()

# Named, not globbed: a glob would take the checkout's own path for a pattern.
set(tables 2x2 2x3 2x3-blank4 2x4 2x4-blank6 3x3 3x3-blank4 3x3-blank7)
list(TRANSFORM tables APPEND "-multi" OUTPUT_VARIABLE multi_tables)
list(APPEND tables ${multi_tables})
list(TRANSFORM tables PREPEND "${PROJECT_SOURCE_DIR}/data/")
list(TRANSFORM tables APPEND ".tb.zst")
list(JOIN tables "|" table_list)
set(embed "${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
add_custom_command(OUTPUT builtin.cpp
  COMMAND "${CMAKE_COMMAND}" "-DTABLES=${table_list}" -DOUTPUT=builtin.cpp -P "${embed}"
  DEPENDS ${tables} "${embed}"
  VERBATIM)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/builtin.cpp" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

target_sources(tilebase PRIVATE builtin.cpp tables/small_table.cpp)
target_link_libraries(tilebase PRIVATE tilebase::zstd Threads::Threads)
