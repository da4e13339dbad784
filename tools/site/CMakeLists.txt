# The files of web/, for `serve` and `site`.
set(web ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${web}
     ${web}/*.html ${web}/*.css ${web}/*.js ${web}/*.svg ${web}/*.png ${web}/*.webmanifest)
list(APPEND page_files openapi.json)
list(TRANSFORM page_files PREPEND ${web}/ OUTPUT_VARIABLE page_paths)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
add_custom_command(
    OUTPUT ${page}
    COMMAND ${CMAKE_COMMAND} -DROOT=${web} "-DFILES=${page_files}" -DOUTPUT=${page}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${page_paths}
    COMMENT "Embedding the page"
    VERBATIM)

add_library(moulin_page OBJECT ${page})
moulin_configure(moulin_page)
target_link_libraries(moulin_cli PRIVATE moulin_page)

# For SHA-256. libmicrohttpd loads this library already.
pkg_check_modules(gnutls REQUIRED IMPORTED_TARGET GLOBAL gnutls>=3.6)
target_link_libraries(moulin_cli PRIVATE PkgConfig::gnutls)
