tilebase_part(tilebase_generator axis_search.cpp partition.cpp pattern_search.cpp search.cpp write_table.cpp)
tilebase_for_speed(tilebase_generator)

if(TILEBASE_PROGRAMS)
  # Not linked to the library, which holds tables that this program writes.
  tilebase_program(tilebase_gen tilebase-gen main.cpp)
  target_link_libraries(tilebase_gen PRIVATE tilebase_core tilebase_generator Threads::Threads)
endif()
