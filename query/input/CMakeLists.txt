tilebase_library(tilebase_input STATIC
  buffer.cpp columns.cpp context.cpp decoder.cpp fields.cpp grid.cpp header.cpp json_array.cpp
  json_reader.cpp json_scanner.cpp json_syntax.cpp labels.cpp lines.cpp pairs.cpp prose.cpp reader.cpp
  record.cpp source.cpp table_reader.cpp text_line.cpp text_reader.cpp)
target_link_libraries(tilebase_input PUBLIC tilebase_core PRIVATE nlohmann_json::nlohmann_json)
