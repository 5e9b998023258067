tilebase_part(tilebase_grade
  answer.cpp boards.cpp claims.cpp extract.cpp grade.cpp hint.cpp line_claims.cpp moves.cpp pieces.cpp play.cpp rows.cpp
  solution.cpp spoiled.cpp trace.cpp words.cpp wrappings.cpp)
