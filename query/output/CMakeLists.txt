tilebase_library(tilebase_output STATIC answer_text.cpp answer_text_avx2.cpp mark.cpp report.cpp show.cpp)
target_link_libraries(tilebase_output PUBLIC tilebase tilebase_console)
