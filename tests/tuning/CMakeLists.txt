add_executable(tune tune.cpp)
tilebase_compile(tune)
target_link_libraries(tune PRIVATE tilebase)
