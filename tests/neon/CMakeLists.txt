# The tests of the vector code, for a cross-compiler that has no libraries. .ci/neon builds and runs them.
cmake_minimum_required(VERSION 3.22)
project(neon LANGUAGES CXX)

set(TILEBASE_BARE ON)
cmake_path(SET top NORMALIZE "${PROJECT_SOURCE_DIR}/../..")
add_subdirectory("${top}" tilebase)

set(gtest /usr/src/googletest/googletest)
add_executable(vectors_test ../unit/vectors_test.cpp "${gtest}/src/gtest-all.cc" "${gtest}/src/gtest_main.cc")
set_source_files_properties("${gtest}/src/gtest-all.cc" PROPERTIES COMPILE_OPTIONS -O0)
target_include_directories(vectors_test PRIVATE "${top}" "${gtest}" "${gtest}/include" "${PROJECT_BINARY_DIR}/tilebase/headers")
target_compile_definitions(vectors_test PRIVATE TILEBASE_VECTOR_SIZE=16)
target_link_libraries(vectors_test PRIVATE tilebase::tilebase -static)
