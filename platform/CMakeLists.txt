tilebase_part(tilebase_platform file.cpp pages.cpp parallel.cpp safe_write.cpp)
if(NOT EMSCRIPTEN) # It has web/native/platform.cpp.
  target_sources(tilebase_platform PRIVATE environment.cpp zstd.cpp)
  target_link_libraries(tilebase_platform PRIVATE tilebase::zstd)
endif()
