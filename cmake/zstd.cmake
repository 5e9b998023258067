# Defines tilebase::zstd, here and for projects that use the installed library.
# It looks for the files themselves, since zstd's own CMake package is missing on older systems.
if(NOT TARGET tilebase::zstd)
  find_path(TILEBASE_ZSTD_INCLUDE_DIR zstd.h)
  find_library(TILEBASE_ZSTD_LIBRARY zstd)
  if(TILEBASE_ZSTD_INCLUDE_DIR AND TILEBASE_ZSTD_LIBRARY)
    add_library(tilebase::zstd INTERFACE IMPORTED GLOBAL)
    set_target_properties(tilebase::zstd PROPERTIES
      INTERFACE_LINK_LIBRARIES "${TILEBASE_ZSTD_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${TILEBASE_ZSTD_INCLUDE_DIR}")
  endif()
endif()
