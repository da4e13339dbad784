# Makes the wheel carry its shared libraries. The command and the module each have their own, since
# the way from bin/ to site-packages/ differs from one installation to the next.
set_target_properties(moulin_cli PROPERTIES INSTALL_RPATH $ORIGIN/../libexec/moulin)
set_target_properties(moulin_python PROPERTIES INSTALL_RPATH $ORIGIN/libs)
# The older kind of search path also holds for what those libraries load in turn.
foreach(target moulin_cli moulin_python)
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
endforeach()

install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    [[${Python_EXECUTABLE}]] [[${CMAKE_CURRENT_LIST_DIR}/bundle_libraries.py]]
    --program [[$<TARGET_FILE:moulin_cli>]]
    --program-libraries [[${SKBUILD_DATA_DIR}/libexec/moulin]]
    --module [[$<TARGET_FILE:moulin_python>]]
    --module-libraries [[${SKBUILD_PLATLIB_DIR}/moulin/libs]]
    --licences [[${SKBUILD_METADATA_DIR}/licenses/bundled]])")
