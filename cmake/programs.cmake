# The programs, and what is installed beside them.

# The programs write their own man pages and completions.
set(made)
foreach(target tilebase_cli tilebase_gen)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    break()
  endif()
  get_target_property(name ${target} OUTPUT_NAME)
  set(forms man bash zsh fish)
  set(files ${name}.1 ${name} _${name} ${name}.fish)
  set(folders "${CMAKE_INSTALL_MANDIR}/man1" "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
    "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
  foreach(form file folder IN ZIP_LISTS forms files folders)
    add_custom_command(OUTPUT ${name}.${form} COMMAND ${target} --describe ${form} > ${name}.${form}
      DEPENDS ${target} VERBATIM)
    list(APPEND made ${name}.${form})
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.${form}" DESTINATION "${folder}" RENAME ${file})
  endforeach()
endforeach()
add_custom_target(tilebase_descriptions ALL DEPENDS ${made})

# A program that was built with a zstd outside the system's folders must find it again.
set_target_properties(tilebase_cli tilebase_gen PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tilebase_cli tilebase_gen)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
