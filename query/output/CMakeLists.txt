tilebase_library(tilebase_output STATIC distance_text.cpp mark.cpp report.cpp show.cpp)
tilebase_vector_source(tilebase_output distance_text_vectors.cpp)
target_link_libraries(tilebase_output PUBLIC tilebase tilebase_console)
