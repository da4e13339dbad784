# The public headers are moulin/moulin.hpp and all that it includes. They are copied to moulin/ in
# the build folder with "game/board.hpp" spelt <moulin/game/board.hpp>, so that names as common as
# game/ and db/ never reach a user's include path.
function(moulin_publish source name)
    get_property(published DIRECTORY PROPERTY MOULIN_PUBLISHED)
    if(name IN_LIST published)
        return()
    endif()
    set_property(DIRECTORY APPEND PROPERTY MOULIN_PUBLISHED ${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})

    set(directive "#include \"([^\"]+)\"")
    file(READ ${source} text)
    string(REGEX MATCHALL ${directive} directives "${text}")
    string(REGEX REPLACE ${directive} "#include <moulin/\\1>" text "${text}")
    # As a variable's value the text is not searched for variables. An equal file is left untouched.
    file(CONFIGURE OUTPUT moulin/${name} CONTENT "@text@" @ONLY)

    list(TRANSFORM directives REPLACE ${directive} "\\1")
    foreach(header IN LISTS directives)
        moulin_publish(${PROJECT_SOURCE_DIR}/${header} ${header})
    endforeach()
endfunction()

moulin_publish(${CMAKE_CURRENT_SOURCE_DIR}/moulin/moulin.hpp moulin.hpp)
moulin_publish(${CMAKE_CURRENT_SOURCE_DIR}/moulin/moulin.h moulin.h)

# The lookup library: the layers' objects in one archive, without the solver.
add_library(moulin_library STATIC $<TARGET_OBJECTS:moulin_game> $<TARGET_OBJECTS:moulin_records>
                                  $<TARGET_OBJECTS:moulin_indexing> $<TARGET_OBJECTS:moulin_db>
                                  $<TARGET_OBJECTS:moulin_analysis>)
add_library(moulin::moulin ALIAS moulin_library)
set_target_properties(moulin_library PROPERTIES OUTPUT_NAME moulin EXPORT_NAME moulin
                      LINKER_LANGUAGE CXX)
target_compile_features(moulin_library PUBLIC cxx_std_20)
target_include_directories(moulin_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(moulin_library PRIVATE fmt::fmt PkgConfig::zstd PkgConfig::xxhash
                                             Threads::Threads)
