cmake_minimum_required(VERSION 3.22)
project(best_move LANGUAGES C)

find_package(moulin 1.0 REQUIRED COMPONENTS c)

add_executable(best_move best_move.c)
target_link_libraries(best_move PRIVATE moulin::c)
