moulin_layer(indexing)
target_link_libraries(moulin_indexing PUBLIC moulin_game PRIVATE fmt::fmt)
