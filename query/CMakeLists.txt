tilebase_part(tilebase_search
  quick/beam.cpp quick/lines.cpp quick/quick.cpp quick/score.cpp quick/weights.cpp search/axis_tree.cpp
  search/deepening.cpp search/estimate.cpp search/heuristic.cpp search/pattern_tree.cpp search/pruning.cpp search/walk.cpp)
tilebase_for_speed(tilebase_search)

add_subdirectory(read)
add_subdirectory(grade)

tilebase_library(tilebase STATIC
  catalog.cpp lookup/kernel.cpp lookup/lookup.cpp sample/sample.cpp solver.cpp tablebase.cpp verify.cpp
  $<TARGET_OBJECTS:tilebase_core> $<TARGET_OBJECTS:tilebase_generator> $<TARGET_OBJECTS:tilebase_search>
  $<TARGET_OBJECTS:tilebase_read> $<TARGET_OBJECTS:tilebase_grade>)
tilebase_vector_source(tilebase lookup/kernel_vectors.cpp)
add_library(tilebase::tilebase ALIAS tilebase)
target_compile_features(tilebase PUBLIC cxx_std_20)
target_include_directories(tilebase INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(tilebase PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
if(TILEBASE_BARE)
  target_sources(tilebase PRIVATE bare.cpp)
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

target_sources(tilebase PRIVATE builtin.cpp)
target_link_libraries(tilebase PRIVATE tilebase::zstd Threads::Threads)

if(TILEBASE_PROGRAMS)
  tilebase_program(tilebase_cli tilebase
    cli/check.cpp cli/distance.cpp cli/estimate.cpp cli/info.cpp cli/main.cpp cli/marks.cpp cli/output.cpp cli/sample.cpp
    cli/session.cpp cli/settings.cpp cli/show.cpp cli/solve.cpp)
  target_link_libraries(tilebase_cli PRIVATE tilebase)
endif()
