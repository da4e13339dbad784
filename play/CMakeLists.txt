moulin_layer(play)
moulin_optimize(moulin_play 2)
target_link_libraries(moulin_play PUBLIC moulin_analysis PRIVATE fmt::fmt)
