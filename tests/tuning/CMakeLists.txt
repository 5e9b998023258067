add_executable(tune EXCLUDE_FROM_ALL tune.cpp)
tilebase_compile(tune)
target_link_libraries(tune PRIVATE tilebase)
