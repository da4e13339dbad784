moulin_layer(analysis data openings puzzles)
moulin_optimize(moulin_analysis 2)
target_link_libraries(moulin_analysis PUBLIC moulin_db moulin_records PRIVATE fmt::fmt)
