# `cpack` in the build folder makes a .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The moulin authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Solves Nine Men's Morris and its relatives, and plays them perfectly.
Holds the moulin command and the lookup libraries for C++ and C.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# Only programs that link the C++ archive need these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libxxhash-dev, libzstd-dev, pkg-config")
include(CPack)
