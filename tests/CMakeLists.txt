find_package(Catch2 REQUIRED)

add_library(moulin_test_support STATIC main.cpp)
moulin_configure(moulin_test_support)
moulin_add_folders(moulin_test_support support)
target_link_libraries(moulin_test_support PUBLIC moulin_play moulin_solver Catch2::Catch2 fmt::fmt)
if(Catch2_VERSION_MAJOR GREATER 2)
    target_link_libraries(moulin_test_support PUBLIC Catch2::Catch2WithMain)
    set(may_be_empty --allow-running-no-tests)
endif()

# One program a layer, compiled as one translation unit. Cases tagged [.slow] run only with
# `ctest -C slow`.
foreach(layer game records indexing db solver analysis play api bindings)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    add_executable(test_${layer} ${sources})
    moulin_configure(test_${layer})
    set_target_properties(test_${layer} PROPERTIES UNITY_BUILD ${MOULIN_UNITY_BUILD}
                                                   UNITY_BUILD_BATCH_SIZE 0)
    target_link_libraries(test_${layer} PRIVATE moulin_test_support)
    # Catch2's macros take far longer to optimise than to run.
    target_compile_options(test_${layer} PRIVATE -O0)
    add_test(NAME ${layer} COMMAND test_${layer})
    add_test(NAME ${layer}_slow CONFIGURATIONS slow COMMAND test_${layer} [slow] ${may_be_empty})
    set_tests_properties(${layer} PROPERTIES LABELS quick)
    set_tests_properties(${layer}_slow PROPERTIES LABELS slow TIMEOUT 86400)
endforeach()
add_test(NAME strength CONFIGURATIONS slow COMMAND test_play [strength])
set_tests_properties(strength PROPERTIES LABELS slow TIMEOUT 86400
                                         SKIP_REGULAR_EXPRESSION "skipped: ")
target_link_libraries(test_api PRIVATE moulin_api)
target_link_libraries(test_bindings PRIVATE moulin::c)
add_dependencies(test_solver moulin_cli)
target_compile_definitions(test_solver PRIVATE MOULIN_PROGRAM="$<TARGET_FILE:moulin_cli>"
                                               MOULIN_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_definitions(test_db PRIVATE MOULIN_GOLDEN="${CMAKE_CURRENT_SOURCE_DIR}/db/golden")
# These tests start more threads than their work needs, which must not spin on a busy machine.
set_tests_properties(solver solver_slow PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)

# These see only what users see. That the pins compile is their test; tests/packaging/ runs the
# examples, which are built here too so that the linters know them.
add_library(public_api OBJECT include/pin.cpp include/pin.c ../examples/cpp/best_moves.cpp
                              ../examples/c/best_move.c ../examples/c/self_play.c)
moulin_warn(public_api)
target_link_libraries(public_api PRIVATE moulin::moulin moulin::c)
set_target_properties(public_api PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF CXX_EXTENSIONS OFF)
target_compile_options(public_api PRIVATE -O0)

# Sources that only other builds compile are named here, so that the linters know them.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(other_builds OBJECT EXCLUDE_FROM_ALL ${fuzzers} arm/solve_with_neon.cpp
                                                 windows/large_file.cpp ../tools/server/absent/serve.cpp)
moulin_configure(other_builds)
target_link_libraries(other_builds PRIVATE moulin_solver fmt::fmt)
target_compile_definitions(other_builds PRIVATE MOULIN_GOLDEN="")
