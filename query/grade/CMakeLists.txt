tilebase_part(tilebase_grade agreement.cpp answer.cpp boards.cpp claims.cpp extract.cpp grade.cpp mentions.cpp trace.cpp words.cpp)
