moulin_layer(analysis data openings puzzles)
target_link_libraries(moulin_analysis PUBLIC moulin_db moulin_records PRIVATE fmt::fmt)
