tilebase_library(tilebase_generator STATIC compress.cpp safe_write.cpp search.cpp)
target_link_libraries(tilebase_generator PUBLIC tilebase_core PRIVATE tilebase::zstd)

tilebase_program(tilebase_gen tilebase-gen main.cpp)
target_link_libraries(tilebase_gen PRIVATE tilebase_generator)
