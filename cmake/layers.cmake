function(moulin_warn target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                           $<$<BOOL:${MOULIN_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# The settings that every target of ours shares.
function(moulin_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    moulin_warn(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_EXTENSIONS OFF)
    # Without it, position-independent code may not inline a call within one file.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
endfunction()

# Makes the sources of the current folder the static library moulin_<name>.
function(moulin_layer name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(moulin_${name} STATIC ${sources})
    moulin_configure(moulin_${name})
endfunction()
