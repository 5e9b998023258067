file(GLOB tables CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/*.tb.zst")
list(JOIN tables "|" table_list)
set(embed "${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
add_custom_command(OUTPUT builtin.cpp
  COMMAND "${CMAKE_COMMAND}" "-DTABLES=${table_list}" -DOUTPUT=builtin.cpp -P "${embed}"
  DEPENDS ${tables} "${embed}"
  VERBATIM)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/builtin.cpp" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

tilebase_library(tilebase STATIC
  builtin.cpp catalog.cpp grade.cpp path_cache.cpp paths.cpp sample.cpp tilebase.cpp verify.cpp)
add_library(tilebase::tilebase ALIAS tilebase)
target_link_libraries(tilebase PRIVATE tilebase_core)
target_compile_features(tilebase PUBLIC cxx_std_20)
target_include_directories(tilebase INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>"
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(tilebase PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
