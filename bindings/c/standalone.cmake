# The target moulin_c_standalone writes standalone/libmoulin_c.a, which holds the C API with all
# that it uses, GCC's C++ library included. It needs GNU binutils.
set(parts moulin_c_static moulin_play moulin_analysis moulin_db moulin_indexing moulin_records
          moulin_game moulin_zstd)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)

set(runtimes libstdc++.a)
if(MINGW)
    list(APPEND runtimes libwinpthread.a)
endif()
foreach(runtime IN LISTS runtimes)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${runtime}
                    OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND archives ${path})
endforeach()

if(MINGW)
    # The format has no sound partial link, so the archives' members are gathered as they are.
    # ar's scripts cannot spell every path, hence the copies under plain names.
    set(script "create libmoulin_c.a\n")
    set(commands)
    foreach(archive IN LISTS archives)
        list(FIND archives ${archive} number)
        list(APPEND commands COMMAND ${CMAKE_COMMAND} -E copy ${archive} part${number}.a)
        string(APPEND script "addlib part${number}.a\n")
    endforeach()
    file(CONFIGURE OUTPUT gather.mri CONTENT "${script}save\nend\n")
    list(APPEND commands COMMAND ${CMAKE_AR} -M < gather.mri)
else()
    # One object whose only global symbols are the API's, so that it cannot clash with an app's own
    # zstd or C++ library. objcopy hides GCC's unique symbols only once they are weak.
    list(POP_FRONT archives api)
    set(commands
        COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o moulin_c.o
                --whole-archive ${api} --no-whole-archive ${archives}
        COMMAND ${CMAKE_OBJCOPY} --wildcard --weaken-symbol=_Z* moulin_c.o
        COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=moulin_* moulin_c.o
        COMMAND ${CMAKE_AR} rcs libmoulin_c.a moulin_c.o)
endif()

set(standalone ${PROJECT_BINARY_DIR}/standalone/libmoulin_c.a)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/standalone)
add_custom_command(OUTPUT ${standalone} ${commands}
                   COMMAND ${CMAKE_COMMAND} -E rename libmoulin_c.a ${standalone}
                   DEPENDS ${parts} VERBATIM)
add_custom_target(moulin_c_standalone DEPENDS ${standalone})
