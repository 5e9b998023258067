tilebase_library(tilebase_input STATIC
  advice.cpp batch.cpp chunk.cpp dialect.cpp form.cpp grid.cpp json_syntax.cpp json_value.cpp labels.cpp pairs.cpp
  pipeline.cpp plan.cpp planner.cpp puzzle.cpp reader.cpp record.cpp repeat.cpp sizes.cpp slices.cpp source.cpp
  syntax.cpp table_syntax.cpp text_line.cpp text_syntax.cpp trace.cpp words.cpp)
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  # As one unit, so that the steps that every record takes are inlined into one loop.
  set_target_properties(tilebase_input PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC would stop inlining in so large a unit, and copy small structs through vectors, which stalls.
  target_compile_options(tilebase_input PRIVATE --param=large-unit-insns=200000 --param=max-inline-insns-auto=250 -fno-tree-vectorize)
endif()
target_link_libraries(tilebase_input PUBLIC tilebase)
