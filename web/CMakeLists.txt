# Built only by scripts/web, under Emscripten.
add_executable(core module.cpp)
tilebase_compile(core)
target_link_libraries(core PRIVATE tilebase embind)
# package/index.ts fetches the .wasm itself, so that no bundler meets the glue's imports for Node.
target_link_options(core PRIVATE
  -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=wasmBinary -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sSTACK_SIZE=1MB)
configure_file(package/package.json.in package.json @ONLY)
