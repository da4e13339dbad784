# Compiles the libraries that a lookup needs into moulin, under the names of the system's own.
# MOULIN_LIBRARY_SOURCES holds zstd's source in zstd/, and the others' headers in include/.
if(MOULIN_BUILD_TOOLS OR MOULIN_INSTALL)
    message(FATAL_ERROR "MOULIN_LIBRARY_SOURCES builds the libraries alone: give CMake "
                        "-DMOULIN_BUILD_TOOLS=OFF -DMOULIN_INSTALL=OFF too.")
endif()
foreach(file zstd/lib/zstd.h include/fmt/format.h include/nlohmann/json.hpp include/xxhash.h
             include/utf8.h)
    if(NOT EXISTS ${MOULIN_LIBRARY_SOURCES}/${file})
        message(FATAL_ERROR "MOULIN_LIBRARY_SOURCES (${MOULIN_LIBRARY_SOURCES}) lacks ${file}.")
    endif()
endforeach()

function(moulin_header_library name)
    add_library(${name} INTERFACE IMPORTED)
    target_include_directories(${name} INTERFACE ${MOULIN_LIBRARY_SOURCES}/include)
    target_compile_definitions(${name} INTERFACE ${ARGN})
endfunction()
moulin_header_library(fmt::fmt FMT_HEADER_ONLY)
moulin_header_library(nlohmann_json::nlohmann_json)
moulin_header_library(moulin_utf8)
moulin_header_library(PkgConfig::xxhash XXH_INLINE_ALL)

set(zstd ${MOULIN_LIBRARY_SOURCES}/zstd/lib)
file(GLOB decoder ${zstd}/common/*.c ${zstd}/decompress/*.c)
file(GLOB encoder ${zstd}/compress/*.c)
add_library(moulin_zstd STATIC ${decoder} ${encoder})
add_library(PkgConfig::zstd ALIAS moulin_zstd)
target_include_directories(moulin_zstd SYSTEM INTERFACE ${zstd})
target_compile_definitions(moulin_zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0)
set_target_properties(moulin_zstd PROPERTIES POSITION_INDEPENDENT_CODE ON)
# db/ names the encoder, but a lookup never runs it, and optimising it takes minutes.
set_source_files_properties(${encoder} PROPERTIES COMPILE_OPTIONS "-O0;-DZSTD_NO_INLINE")
