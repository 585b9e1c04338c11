# Run by CPack once the files are in place. What the program links with is required, and what only backtrack::mpi links
# with is recommended. CPack's own use of dpkg-shlibdeps would require both.

if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

set(root ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
file(GLOB_RECURSE mpi_library ${root}/libbacktrack_mpi.so.*)

# dpkg-shlibdeps wants to stand in a source package, and to see a DEBIAN folder above the files.
set(work ${CPACK_TOPLEVEL_DIRECTORY}/shlibdeps)
file(WRITE ${work}/debian/control "")
file(MAKE_DIRECTORY ${CPACK_TEMPORARY_DIRECTORY}/DEBIAN)
execute_process(COMMAND dpkg-shlibdeps -O -dDepends ${root}/bin/backtrack -dRecommends ${mpi_library}
    WORKING_DIRECTORY ${work} OUTPUT_VARIABLE fields COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${CPACK_TEMPORARY_DIRECTORY}/DEBIAN)

string(REGEX MATCH "shlibs:Depends=([^\n]*)" line "${fields}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${CMAKE_MATCH_1}")
if(fields MATCHES "shlibs:Recommends=([^\n]*)")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "${CMAKE_MATCH_1}")
    if(fields MATCHES "libopenmpi")
        string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", openmpi-bin")
    endif()
endif()
