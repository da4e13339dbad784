include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/moulin)

# Two export sets, so that a program in C needs none of what the C++ archive links.
install(TARGETS moulin_library EXPORT moulin-cpp INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS moulin_c EXPORT moulin-c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT moulin-cpp NAMESPACE moulin:: DESTINATION ${config_folder})
install(EXPORT moulin-c NAMESPACE moulin:: DESTINATION ${config_folder})
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/moulin TYPE INCLUDE)

configure_package_config_file(cmake/moulin-config.cmake.in package/moulin-config.cmake
                              INSTALL_DESTINATION ${config_folder})
# A project that asks for 1.0 gets a later version too, since the calls that it uses mostly remain.
write_basic_package_version_file(package/moulin-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/moulin-config.cmake
              ${PROJECT_BINARY_DIR}/package/moulin-config-version.cmake
        DESTINATION ${config_folder})

# The .pc files find their way from where they lie, so any --prefix will do when installing.
file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(file moulin.pc moulin-c.pc)
    configure_file(cmake/${file}.in package/${file} @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/${file}
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES web/openapi.json TYPE DOC)
install(DIRECTORY docs/ examples TYPE DOC PATTERN __pycache__ EXCLUDE)

if(NOT MOULIN_BUILD_TOOLS)
    return()
endif()
install(TARGETS moulin_cli)
# For `moulin site`, if scripts/build-reader has made it.
install(DIRECTORY ${PROJECT_BINARY_DIR}/reader DESTINATION share/moulin OPTIONAL)

# The program writes its own manual page and completions, if it can run here.
if(CMAKE_CROSSCOMPILING)
    return()
endif()
function(moulin_install_output name folder)
    set(file ${PROJECT_BINARY_DIR}/package/${name})
    add_custom_command(OUTPUT ${file} COMMAND moulin_cli ${ARGN} > ${file} DEPENDS moulin_cli VERBATIM)
    target_sources(moulin_manuals PRIVATE ${file})
    install(FILES ${file} DESTINATION ${folder})
endfunction()

add_custom_target(moulin_manuals ALL)
set(data ${CMAKE_INSTALL_DATADIR})
moulin_install_output(moulin.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
moulin_install_output(moulin ${data}/bash-completion/completions completion bash)
moulin_install_output(moulin.fish ${data}/fish/vendor_completions.d completion fish)
# Under /usr, Debian's zsh looks in vendor-completions instead of site-functions.
moulin_install_output(_moulin ${data}/zsh/site-functions completion zsh)
install(FILES ${PROJECT_BINARY_DIR}/package/_moulin DESTINATION ${data}/zsh/vendor-completions)
