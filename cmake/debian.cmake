# CPack runs this on the installed files. It makes of them what Debian's policy asks for.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
set(doc "${share}/doc/tilebase")

file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
file(RENAME "${doc}/NOTICES" "${doc}/copyright")
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${doc}/changelog" "tilebase (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
  "  * Version ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
execute_process(COMMAND gzip -9n "${doc}/changelog" "${share}/man/man1/tilebase.1" "${share}/man/man1/tilebase-gen.1"
  COMMAND_ERROR_IS_FATAL ANY)
if(NOT CPACK_DEBIAN_PACKAGE_SHLIBDEPS)
  file(WRITE "${share}/lintian/overrides/tilebase"
    "# Loading shared libraries takes longer than a query.\ntilebase: statically-linked-binary\n")
endif()
