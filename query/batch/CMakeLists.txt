tilebase_library(tilebase_batch STATIC batch.cpp kernel.cpp kernel_avx2.cpp layout.cpp slices.cpp)
target_link_libraries(tilebase_batch PUBLIC tilebase tilebase_input)
