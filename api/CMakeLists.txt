moulin_layer(api json routes)
moulin_optimize(moulin_api 1)  # Its time goes to the layers below, and to allocation.
target_link_libraries(moulin_api PUBLIC moulin_play PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(moulin_api PRIVATE MOULIN_VERSION="${PROJECT_VERSION}")
