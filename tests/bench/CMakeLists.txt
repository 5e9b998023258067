set(tools empty nodes stopwatch search_baseline contest_baseline generator_baseline textbook_baseline
  manhattan_baseline)
foreach(tool IN LISTS tools)
  add_executable(${tool} EXCLUDE_FROM_ALL ${tool}.cpp)
  tilebase_compile(${tool})
endforeach()
set_target_properties(stopwatch PROPERTIES EXCLUDE_FROM_ALL OFF) # The tests measure memory with it.
target_link_libraries(generator_baseline PRIVATE tilebase)
target_link_libraries(nodes PRIVATE tilebase)
if(TILEBASE_LINKS_STATICALLY)
  # A child's peak memory starts at its parent's.
  target_link_options(stopwatch PRIVATE -static)
  target_link_options(empty PRIVATE -static LINKER:--gc-sections)
endif()
add_custom_target(bench_tools DEPENDS ${tools} tilebase_cli tilebase_gen)
