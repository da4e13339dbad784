find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(moulin_bench ${sources})
moulin_configure(moulin_bench)
target_link_libraries(moulin_bench PRIVATE moulin_analysis moulin_solver benchmark::benchmark_main)
