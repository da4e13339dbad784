find_package(Catch2 REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(moulin_test_support STATIC ${support})
moulin_configure(moulin_test_support)
target_link_libraries(moulin_test_support PUBLIC moulin_analysis moulin_solver Catch2::Catch2 fmt::fmt)
if(Catch2_VERSION_MAJOR GREATER 2)
    target_link_libraries(moulin_test_support PUBLIC Catch2::Catch2WithMain)
endif()

# One program a layer. Cases tagged [.slow] run only in the slow suite.
foreach(layer game indexing db solver analysis)
    file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    if(NOT sources)
        continue()
    endif()
    add_executable(test_${layer} ${sources})
    moulin_configure(test_${layer})
    target_link_libraries(test_${layer} PRIVATE moulin_test_support)
    # Catch2's macros take far longer to optimise than to run.
    target_compile_options(test_${layer} PRIVATE -O0)
    add_test(NAME ${layer} COMMAND test_${layer})
endforeach()
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS -O0)
