# Installs the program with its manual page and completion, and describes the Debian package.

# Under mpirun the program loads backtrack::mpi by name, from wherever the installation has been put.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE libraries)

# What is installed is linked apart. To rewrite a program's RUNPATH on installing, CMake would pad it with an empty
# entry, and the program in the build tree would then load libraries from the working folder.
add_executable(backtrack_installed ../backtrack/main.cpp)
target_link_libraries(backtrack_installed PRIVATE backtrack_commands backtrack_cards)
set_target_properties(backtrack_installed PROPERTIES
    OUTPUT_NAME backtrack RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    INSTALL_RPATH $ORIGIN/${libraries} BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS backtrack_installed)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME backtrack)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT backtrack.1.gz
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE:backtrack_program> > backtrack.1
        COMMAND gzip -9fn backtrack.1
        DEPENDS backtrack_program backtrack_installed backtrack_fzn manual.sh
        VERBATIM)
    add_custom_target(backtrack_manual ALL DEPENDS backtrack.1.gz)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/backtrack.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The backtrack maintainers" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "exhaustive depth-first search: a program and a C++20 library")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It solves, counts and lists for queens, Sudoku, exact cover, sliding tiles,
graph and salesman problems, and is a solver for MiniZinc. The headers and CMake targets do the same for a problem
of your own.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cmake (>= 3.25), g++ (>= 4:12), libboost-dev, \
libboost-program-options-dev, coinor-libclp-dev, libfmt-dev, libhwy-dev, libicu-dev, libopenmpi-dev, libpugixml-dev, minizinc, \
nlohmann-json3-dev")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/dependencies.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
