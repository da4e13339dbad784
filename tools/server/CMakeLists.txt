option(MOULIN_BUILD_SERVER "Build `moulin serve`, which needs libmicrohttpd" ON)

if(NOT MOULIN_BUILD_SERVER)
    target_sources(moulin_cli PRIVATE absent/serve.cpp)
    return()
endif()

set(microhttpd_oldest 0.9.75)
pkg_check_modules(microhttpd QUIET IMPORTED_TARGET GLOBAL libmicrohttpd>=${microhttpd_oldest})
if(NOT microhttpd_FOUND)
    message(FATAL_ERROR
        "`moulin serve` needs libmicrohttpd ${microhttpd_oldest} or later, which pkg-config did "
        "not find. Install it (libmicrohttpd-dev in Debian and Ubuntu, libmicrohttpd in Homebrew "
        "and conda-forge), or build without `serve` by giving CMake -DMOULIN_BUILD_SERVER=OFF.")
endif()

target_link_libraries(moulin_cli PRIVATE PkgConfig::microhttpd Threads::Threads)
