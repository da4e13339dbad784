add_library(moulin_c SHARED moulin_c.cpp)
add_library(moulin::c ALIAS moulin_c)

# Not moulin_configure, whose settings would pass to programs in C.
moulin_warn(moulin_c)
set_target_properties(moulin_c PROPERTIES EXPORT_NAME c CXX_EXTENSIONS OFF
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_definitions(moulin_c PRIVATE MOULIN_VERSION="${PROJECT_VERSION}")
target_include_directories(moulin_c PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(moulin_c PRIVATE moulin_analysis)

if(NOT APPLE)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(moulin_c PRIVATE LINKER:--version-script=${exports})
    set_target_properties(moulin_c PROPERTIES LINK_DEPENDS ${exports})
endif()
