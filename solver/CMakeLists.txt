add_library(moulin_solver INTERFACE)
target_link_libraries(moulin_solver INTERFACE moulin_db OpenMP::OpenMP_CXX)
