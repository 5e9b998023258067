tilebase_library(tilebase_output STATIC answer_text.cpp mark.cpp report.cpp show.cpp)
tilebase_vector_source(tilebase_output answer_text_vectors.cpp)
target_link_libraries(tilebase_output PUBLIC tilebase tilebase_console)
