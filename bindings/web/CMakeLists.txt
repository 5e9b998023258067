# Built only by scripts/web, under Emscripten. The page's module lacks the calls that it never makes.
foreach(user package page)
  add_executable(${user}_core module.cpp)
  tilebase_compile(${user}_core)
  set_target_properties(${user}_core PROPERTIES OUTPUT_NAME core RUNTIME_OUTPUT_DIRECTORY ${user})
  target_link_libraries(${user}_core PRIVATE tilebase embind)
  # package/wasm.ts fetches the .wasm itself, so that no bundler meets the glue's imports for Node.
  target_link_options(${user}_core PRIVATE
    -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=wasmBinary,locateFile -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sSTACK_SIZE=1MB -sMALLOC=emmalloc)
endforeach()
target_compile_definitions(page_core PRIVATE TILEBASE_FOR_PAGE)
configure_file(package/package.json.in package/package.json @ONLY)
