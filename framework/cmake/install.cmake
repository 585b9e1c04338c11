# Installs the headers, and what find_package(backtrack) reads.

include(CMakePackageConfigHelpers)

install(DIRECTORY framework/include/ problems/include/ TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/backtrack)
install(EXPORT backtrack-targets NAMESPACE backtrack:: DESTINATION ${folder})
if(TARGET backtrack_mpi)
    install(EXPORT backtrack-mpi-targets NAMESPACE backtrack:: DESTINATION ${folder})
endif()
if(TARGET backtrack::detail_clp)
    set(backtrack_has_clp ON)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/backtrack-config.cmake.in package/backtrack-config.cmake @ONLY)
write_basic_package_version_file(package/backtrack-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
    ${CMAKE_CURRENT_LIST_DIR}/components.cmake
    ${PROJECT_BINARY_DIR}/package/backtrack-config.cmake
    ${PROJECT_BINARY_DIR}/package/backtrack-config-version.cmake
    DESTINATION ${folder})
