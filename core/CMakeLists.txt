tilebase_part(tilebase_core
  axis.cpp axis_file.cpp raw_frames.cpp
  board.cpp cells.cpp frame_store.cpp gaps.cpp given.cpp goal.cpp large_board.cpp large_notation.cpp lead.cpp
  metric.cpp missing.cpp notation.cpp pattern.cpp pattern_file.cpp rank.cpp symmetry.cpp table.cpp table_format.cpp table_names.cpp)
