# Looking for warnings slows the compiler, so a user's build does not ask for them.
function(moulin_warn target)
    if(MOULIN_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Werror)
    endif()
endfunction()

# The settings that every target of ours shares.
function(moulin_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    moulin_warn(${target})
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(EMSCRIPTEN)
        return()  # There the rest would only make the module larger.
    endif()
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    # Without it, position-independent code may not inline a call within one file.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
endfunction()

# Lowers a release build's -O3. Only for the upper layers: below them -O2 slows reading text.
function(moulin_optimize target level)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
endfunction()

# Adds the sources of these folders to a target. They are compiled as one translation unit,
# because most of a build's time would otherwise go to the same templates, anew for each file.
function(moulin_add_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${MOULIN_UNITY_BUILD}
                                               UNITY_BUILD_MODE GROUP)
    # GCC takes a source that a unit includes for a header, where private types would be a fault.
    target_compile_options(${target} PRIVATE
                           $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    foreach(folder IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        target_sources(${target} PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
    endforeach()
endfunction()

# Moves some of those folders into a unit of their own.
function(moulin_separate_unit name)
    foreach(folder IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        file(GLOB sources ${folder}/*.cpp)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
    endforeach()
endfunction()

# Makes the current folder and these subfolders the static library moulin_<name>.
function(moulin_layer name)
    add_library(moulin_${name} STATIC)
    moulin_configure(moulin_${name})
    moulin_add_folders(moulin_${name} . ${ARGN})
    add_dependencies(moulin_${name} moulin_check_layers)
endfunction()
