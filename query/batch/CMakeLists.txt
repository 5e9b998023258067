tilebase_library(tilebase_batch STATIC answer_text.cpp answer_text_avx2.cpp batch.cpp kernel.cpp kernel_avx2.cpp layout.cpp rows.cpp slices.cpp)
target_link_libraries(tilebase_batch PUBLIC tilebase tilebase_input)
