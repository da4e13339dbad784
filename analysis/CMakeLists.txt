moulin_layer(analysis data openings puzzles)
moulin_optimize(moulin_analysis 2)  # Its time goes to the lookups below.
target_link_libraries(moulin_analysis PUBLIC moulin_db moulin_records PRIVATE fmt::fmt)
