include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/zstd.cmake")
if(NOT TARGET tilebase::zstd)
  set(tilebase_FOUND FALSE)
  set(tilebase_NOT_FOUND_MESSAGE "Tilebase needs zstd (on Debian: libzstd-dev)")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/tilebase-targets.cmake")
