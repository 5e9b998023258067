# What is installed beside the programs, and the packages.

# The programs write their own man pages and completions.
set(made)
foreach(target tilebase_cli tilebase_gen)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    break()
  endif()
  get_target_property(name ${target} OUTPUT_NAME)
  set(forms man bash zsh fish)
  set(files ${name}.1 ${name} _${name} ${name}.fish)
  foreach(form file IN ZIP_LISTS forms files)
    add_custom_command(OUTPUT ${form}/${file} DEPENDS ${target} VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E make_directory ${form} COMMAND ${target} --describe ${form} > ${form}/${file})
    list(APPEND made ${form}/${file})
  endforeach()
  set(here "${CMAKE_CURRENT_BINARY_DIR}")
  install(FILES "${here}/man/${name}.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${here}/bash/${name}" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install(FILES "${here}/zsh/_${name}" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
  install(FILES "${here}/fish/${name}.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
endforeach()
add_custom_target(tilebase_descriptions ALL DEPENDS ${made})

# A program that was built with a zstd outside the system's folders must find it again.
set_target_properties(tilebase_cli tilebase_gen PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tilebase_cli tilebase_gen)
install(FILES ../README.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
