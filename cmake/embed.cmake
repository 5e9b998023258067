# cmake -DTABLES=a.tb.zst|b.tb.zst -DOUTPUT=file.cpp -P embed.cmake
# Writes the definition of small_table(), with each table as a string literal.
string(REPLACE "|" ";" tables "${TABLES}")
set(code "#include \"query/builtin.hpp\"\n\nusing namespace std::string_view_literals;\n\n")
string(APPEND code "tilebase::detail::TableBytes tilebase::detail::small_table(const Board& usual_goal, Metric metric) {\n")
string(APPEND code "    const std::string name = table_name(usual_goal, metric);\n    std::string_view bytes;\n")
foreach(table IN LISTS tables)
  cmake_path(GET table FILENAME name)
  file(READ "${table}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND code "    if (name == \"${name}\") bytes = \"${escaped}\"sv;\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}    return TableBytes::in_memory(\"built-in \" + name, bytes);\n}\n")
