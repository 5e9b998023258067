if(NOT TILEBASE_BARE)
  find_package(Threads REQUIRED)
  include("${CMAKE_CURRENT_LIST_DIR}/zstd.cmake")
  if(NOT TARGET tilebase::zstd)
    message(FATAL_ERROR "Tilebase needs zstd (on Debian: libzstd-dev)")
  endif()
endif()

# Libraries that are used as headers alone. So a cross-compiler can use this machine's.
set(TILEBASE_INCLUDE_DIRS)
function(tilebase_find_header name header package)
  string(TOUPPER "TILEBASE_${name}_INCLUDE_DIR" folder)
  find_path(${folder} ${header} PATH_SUFFIXES utf8cpp PATHS /usr/local/include /usr/include /opt/homebrew/include
    CMAKE_FIND_ROOT_PATH_BOTH)
  if(NOT ${folder})
    message(FATAL_ERROR "Tilebase needs ${name} (on Debian: ${package})")
  endif()
  set(found "${${folder}}")
  if(CMAKE_CROSSCOMPILING) # It must not see the C library that lies beside them.
    string(REGEX REPLACE "/.*" "" top ${header})
    file(COPY "${found}/${top}" DESTINATION "${PROJECT_BINARY_DIR}/headers" FOLLOW_SYMLINK_CHAIN)
    set(found "${PROJECT_BINARY_DIR}/headers")
  endif()
  set(TILEBASE_INCLUDE_DIRS ${TILEBASE_INCLUDE_DIRS} "${found}" PARENT_SCOPE)
endfunction()
tilebase_find_header(xxHash xxhash.h libxxhash-dev)
tilebase_find_header(fmt fmt/format.h libfmt-dev)
tilebase_find_header(RapidJSON rapidjson/reader.h rapidjson-dev)
if(NOT TILEBASE_BARE)
  tilebase_find_header(utfcpp utf8.h libutfcpp-dev)
endif()
if(TILEBASE_PROGRAMS)
  tilebase_find_header(CLI11 CLI/CLI.hpp libcli11-dev)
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
    # Only programs take the archive: its code may be unfit for a shared library.
    set_target_properties(tilebase::zstd PROPERTIES INTERFACE_LINK_LIBRARIES
      "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${zstd_archive},${TILEBASE_ZSTD_LIBRARY}>")
  endif()
endif()
