moulin_layer(game notation options)
target_link_libraries(moulin_game PRIVATE fmt::fmt nlohmann_json::nlohmann_json moulin_utf8)
