tilebase_library(tilebase_input STATIC
  bytes/chunk.cpp plan/advice.cpp
  plan/form.cpp plan/pairs.cpp plan/plan.cpp plan/planner.cpp plan/puzzle.cpp plan/read_puzzle.cpp reader.cpp
  syntax/header.cpp syntax/json/json_syntax.cpp syntax/json/json_value.cpp syntax/spelling_advice.cpp syntax/stated.cpp
  syntax/syntax.cpp syntax/table/table_syntax.cpp syntax/text/grid.cpp syntax/text/labels.cpp syntax/text/large_grid.cpp
  syntax/text/sizes.cpp syntax/text/text_line.cpp syntax/text/text_syntax.cpp syntax/text/titles.cpp syntax/top.cpp
  syntax/words.cpp)
if(NOT TILEBASE_BARE) # Without these, it reads only text that is at hand.
  target_sources(tilebase_input PRIVATE batch/batch.cpp batch/pipeline.cpp batch/repeat.cpp batch/skeleton.cpp
    batch/slices.cpp bytes/source.cpp)
endif()
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  # As one unit, so that the steps that every record takes are inlined into one loop.
  set_target_properties(tilebase_input PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC would stop inlining in so large a unit, and copy small structs through vectors, which stalls.
  target_compile_options(tilebase_input PRIVATE --param=large-unit-insns=200000 --param=max-inline-insns-auto=250 -fno-tree-vectorize)
endif()
target_link_libraries(tilebase_input PUBLIC tilebase)
