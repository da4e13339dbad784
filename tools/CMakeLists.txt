add_executable(moulin_cli main.cpp mpi/cluster.cpp)
moulin_configure(moulin_cli)
moulin_add_folders(moulin_cli commands engines matches options site study terminal)
add_subdirectory(site)
add_subdirectory(server)
if(MOULIN_BUILD_SERVER)
    moulin_add_folders(moulin_cli server)
endif()
moulin_separate_unit(commands . commands matches site)
set_source_files_properties(mpi/cluster.cpp PROPERTIES UNITY_GROUP tools)
# Parsing options and printing take far longer to optimise fully than to run.
moulin_optimize(moulin_cli 1)
set_target_properties(moulin_cli PROPERTIES OUTPUT_NAME moulin
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(moulin_cli PRIVATE MOULIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(moulin_cli PRIVATE moulin_api moulin_solver CLI11::CLI11 fmt::fmt
                                         nlohmann_json::nlohmann_json)
target_link_libraries(moulin_cli PRIVATE PkgConfig::magic Iconv::Iconv PkgConfig::xxhash)

add_subdirectory(mpi)
