find_package(Threads REQUIRED)
include("${CMAKE_CURRENT_LIST_DIR}/zstd.cmake")
find_path(TILEBASE_XXHASH_INCLUDE_DIR xxhash.h)
if(NOT TARGET tilebase::zstd OR NOT TILEBASE_XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "Tilebase needs zstd and xxHash (on Debian: libzstd-dev libxxhash-dev)")
endif()

if(TILEBASE_PROGRAMS)
  find_package(CLI11 2.1 REQUIRED)
  find_package(nlohmann_json 3.10 REQUIRED)
endif()

# Loading shared libraries takes longer than a whole query. Static linking needs a libzstd.a
# from the same installation as the header, and does not work under the sanitizers.
set(TILEBASE_LINKS_STATICALLY OFF)
if(TILEBASE_PROGRAMS AND TILEBASE_STATIC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  cmake_path(REPLACE_FILENAME TILEBASE_ZSTD_LIBRARY libzstd.a OUTPUT_VARIABLE zstd_archive)
  include(CheckCXXSourceCompiles)
  include(CMakePushCheckState)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_INCLUDES "${TILEBASE_ZSTD_INCLUDE_DIR}")
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES "${zstd_archive}" Threads::Threads)
  check_cxx_source_compiles("
    #include <zstd.h>
    #include <thread>
    int main() { std::thread([] { ZSTD_freeDCtx(ZSTD_createDCtx()); }).join(); }" TILEBASE_CAN_LINK_STATICALLY)
  cmake_pop_check_state()
  if(TILEBASE_CAN_LINK_STATICALLY)
    set(TILEBASE_LINKS_STATICALLY ON)
    set_target_properties(tilebase::zstd PROPERTIES IMPORTED_LOCATION "${zstd_archive}")
  endif()
endif()
