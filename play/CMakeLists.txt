moulin_layer(play)
target_link_libraries(moulin_play PUBLIC moulin_analysis PRIVATE fmt::fmt)
