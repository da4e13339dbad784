moulin_layer(analysis)
target_link_libraries(moulin_analysis PUBLIC moulin_db PRIVATE fmt::fmt)
