tilebase_program(tilebase_cli tilebase
  answer_file.cpp arguments.cpp check.cpp check_whole.cpp distance.cpp info.cpp inputs.cpp main.cpp marker.cpp sample.cpp
  scores.cpp search_progress.cpp session.cpp settings.cpp solve.cpp suggestion.cpp verify.cpp)
target_link_libraries(tilebase_cli PRIVATE tilebase_input tilebase_output)
tilebase_gather_query(tilebase_cli)
