moulin_layer(game notation options)
moulin_optimize(moulin_game 2)
target_link_libraries(moulin_game PRIVATE fmt::fmt nlohmann_json::nlohmann_json moulin_utf8)
