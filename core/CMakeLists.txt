tilebase_part(tilebase_core
  board.cpp cells.cpp frame_store.cpp goal.cpp notation.cpp rank.cpp symmetry.cpp table.cpp table_format.cpp
  table_names.cpp text.cpp)
