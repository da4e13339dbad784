# The C++ example without an installed moulin:  cmake -B build -DMOULIN_URL=<a git URL>
cmake_minimum_required(VERSION 3.22)
project(best_moves LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(moulin GIT_REPOSITORY ${MOULIN_URL} GIT_TAG main)
FetchContent_MakeAvailable(moulin)

add_executable(best_moves ../cpp/best_moves.cpp)
target_link_libraries(best_moves PRIVATE moulin::moulin)
