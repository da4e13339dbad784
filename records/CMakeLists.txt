moulin_layer(records foreign)
moulin_join_folders(records . foreign)
target_link_libraries(moulin_records PUBLIC moulin_game
                                     PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
