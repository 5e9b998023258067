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
set_target_properties(consumer PROPERTIES UNITY_BUILD OFF) # .ci/packages reads the command for main.cpp.
target_link_libraries(consumer PRIVATE tilebase::tilebase)
