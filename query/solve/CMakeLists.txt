tilebase_library(tilebase STATIC
  answer.cpp catalog.cpp detours.cpp estimator.cpp grade.cpp kernel.cpp paths.cpp
  sample.cpp search.cpp solver.cpp subtree.cpp tilebase.cpp verify.cpp verify_patterns.cpp walks.cpp
  $<TARGET_OBJECTS:tilebase_core> $<TARGET_OBJECTS:tilebase_platform> $<TARGET_OBJECTS:tilebase_generator>)
tilebase_vector_source(tilebase kernel_vectors.cpp)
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
list(TRANSFORM tables PREPEND "${PROJECT_SOURCE_DIR}/data/")
list(TRANSFORM tables APPEND ".tb.zst")
list(JOIN tables "|" table_list)
set(embed "${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
add_custom_command(OUTPUT builtin.cpp
  COMMAND "${CMAKE_COMMAND}" "-DTABLES=${table_list}" -DOUTPUT=builtin.cpp -P "${embed}"
  DEPENDS ${tables} "${embed}"
  VERBATIM)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/builtin.cpp" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

target_sources(tilebase PRIVATE builtin.cpp small_table.cpp)
target_link_libraries(tilebase PRIVATE tilebase::zstd Threads::Threads)
