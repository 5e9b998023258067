# cmake -DTABLES=a.tb.zst|b.tb.zst -DOUTPUT=file.cpp -P embed.cmake
# Writes the definition of builtin_table(), with each table as a string literal.
string(REPLACE "|" ";" tables "${TABLES}")
set(code "#include \"query/builtin.hpp\"\n\nusing namespace std::string_view_literals;\n\n")
string(APPEND code "std::string_view tilebase::detail::builtin_table([[maybe_unused]] std::string_view name) {\n")
foreach(table IN LISTS tables)
  cmake_path(GET table FILENAME name)
  file(READ "${table}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND code "    if (name == \"${name}\") return \"${escaped}\"sv;\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}    return {};\n}\n")
