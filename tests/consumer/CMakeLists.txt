# A project of its own that uses Tilebase: the installed package, or with -DTILEBASE_GIT_URL=URL, its source.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(TILEBASE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(tilebase GIT_REPOSITORY "${TILEBASE_GIT_URL}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(tilebase)
else()
  find_package(tilebase 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tilebase::tilebase)

# It runs as soon as it is built, so a wrong result fails the build.
find_package(fmt REQUIRED)
add_executable(beside_fmt beside_fmt.cpp)
target_link_libraries(beside_fmt PRIVATE tilebase::tilebase fmt::fmt)
add_custom_command(TARGET beside_fmt POST_BUILD COMMAND beside_fmt)
