tilebase_part(tilebase_read
  advice.cpp chunk.cpp form.cpp grid.cpp header.cpp json_syntax.cpp json_value.cpp labels.cpp large_grid.cpp
  pairs.cpp plan.cpp planner.cpp puzzle.cpp read_puzzle.cpp reader.cpp sizes.cpp spelling_advice.cpp stated.cpp
  syntax.cpp table_syntax.cpp text_line.cpp text_syntax.cpp titles.cpp top.cpp words.cpp)
if(NOT TILEBASE_BARE) # Without these, it reads only text that is at hand.
  target_sources(tilebase_read PRIVATE batch.cpp pipeline.cpp repeat.cpp skeleton.cpp slices.cpp source.cpp)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC would stop inlining in so large a unit, and copy small structs through vectors, which stalls.
  target_compile_options(tilebase_read PRIVATE --param=large-unit-insns=200000 --param=max-inline-insns-auto=250 -fno-tree-vectorize)
endif()
