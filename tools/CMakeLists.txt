file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(moulin_cli ${sources})
moulin_configure(moulin_cli)
set_target_properties(moulin_cli PROPERTIES OUTPUT_NAME moulin
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(moulin_cli PRIVATE MOULIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(moulin_cli PRIVATE moulin_analysis moulin_solver CLI11::CLI11 fmt::fmt
                                         nlohmann_json::nlohmann_json)

add_subdirectory(server)
add_subdirectory(mpi)
