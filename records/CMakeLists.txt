moulin_layer(records dialects)
target_link_libraries(moulin_records PUBLIC moulin_game
                                     PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
