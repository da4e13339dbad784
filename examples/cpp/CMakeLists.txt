cmake_minimum_required(VERSION 3.22)
project(best_moves LANGUAGES CXX)

find_package(moulin 1.0 REQUIRED)

add_executable(best_moves best_moves.cpp)
target_link_libraries(best_moves PRIVATE moulin::moulin)
