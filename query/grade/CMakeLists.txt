tilebase_part(tilebase_grade answer.cpp boards.cpp claims.cpp extract.cpp grade.cpp trace.cpp words.cpp)
