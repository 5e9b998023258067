tilebase_part(tilebase_read
  advice.cpp dialect.cpp grid.cpp json.cpp labels.cpp line.cpp plan.cpp puzzle.cpp reader.cpp record.cpp schema.cpp
  syntax.cpp table.cpp text.cpp)
if(NOT TILEBASE_BARE) # Without these, it reads only text that is at hand.
  target_sources(tilebase_read PRIVATE batch.cpp pipeline.cpp skeleton.cpp source.cpp)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC would stop inlining in so large a unit, and would not unroll the loops over nine cells. It would also
  # copy small structs through vectors, which stalls.
  target_compile_options(tilebase_read PRIVATE --param=large-unit-insns=200000 -fpeel-loops -fno-tree-vectorize)
endif()
