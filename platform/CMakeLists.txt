tilebase_part(tilebase_platform environment.cpp file.cpp pages.cpp parallel.cpp safe_write.cpp)
