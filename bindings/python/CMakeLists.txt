# Built only by pip, through pyproject.toml.
find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
if(NOT Python_Development.Module_FOUND)
  message(FATAL_ERROR "Tilebase needs Python's headers (on Debian: python3-dev)")
endif()
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_DOMAIN tilebase NOMINSIZE NB_SUPPRESS_WARNINGS
  arrays.cpp convert.cpp module.cpp tables.cpp)
tilebase_compile(_core)
target_link_libraries(_core PRIVATE tilebase)
# A zstd from outside the system's folders must be found again.
set_target_properties(_core PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS _core DESTINATION tilebase)

execute_process(COMMAND "${Python_EXECUTABLE}" -c "from importlib.metadata import files
print(*[file.locate() for file in files('nanobind') if file.name == 'LICENSE'][:1], end='')" OUTPUT_VARIABLE licence)
tilebase_notice(nanobind "${licence}")
tilebase_notice(robin-map "${NB_DIR}/ext/robin_map/include/tsl/robin_map.h")
install(FILES "${TILEBASE_NOTICES}" DESTINATION "${SKBUILD_METADATA_DIR}/licenses")

if(TILEBASE_PROGRAMS)
  set_target_properties(tilebase_cli tilebase_gen PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS tilebase_cli tilebase_gen DESTINATION "${SKBUILD_SCRIPTS_DIR}")
endif()
