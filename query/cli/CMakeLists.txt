tilebase_program(tilebase_cli tilebase
  answerer.cpp arguments.cpp check.cpp distance.cpp info.cpp inputs.cpp main.cpp report.cpp sample.cpp session.cpp
  settings.cpp show.cpp solve.cpp verify.cpp)
target_link_libraries(tilebase_cli PRIVATE tilebase_batch)
