include(CMakePackageConfigHelpers)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/tilebase")
install(TARGETS tilebase EXPORT tilebase-targets)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT tilebase-targets NAMESPACE tilebase:: DESTINATION "${config_dir}")
write_basic_package_version_file(tilebase-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/tilebase-config.cmake cmake/zstd.cmake "${PROJECT_BINARY_DIR}/tilebase-config-version.cmake"
  DESTINATION "${config_dir}")

# Relative to itself, so that it holds under any prefix.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" OUTPUT_VARIABLE pc_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE pc_include)
configure_file(cmake/tilebase.pc.in tilebase.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/tilebase.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

install(FILES "${TILEBASE_NOTICES}" TYPE DOC)
if(TILEBASE_PROGRAMS)
  include(cmake/programs.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The Tilebase maintainers")
  set(CPACK_PACKAGE_VENDOR "${CPACK_PACKAGE_CONTACT}")
  set(CPACK_PACKAGE_DESCRIPTION "Solves, grades and samples boards of up to 100x100.")
  set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/debian.cmake")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libzstd-dev) # To link the library.
  if(NOT TILEBASE_LINKS_STATICALLY)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  endif()
  include(CPack)
endif()
