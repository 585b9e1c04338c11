# The solver for MiniZinc. The build tree has the layout of an installation, so MiniZinc can use either.

add_executable(backtrack_fzn main.cpp options.cpp report.cpp)
set_target_properties(backtrack_fzn PROPERTIES OUTPUT_NAME fzn-backtrack)
target_compile_definitions(backtrack_fzn PRIVATE BACKTRACK_VERSION="${PROJECT_VERSION}")
target_link_libraries(backtrack_fzn PRIVATE
    backtrack_flatzinc_command Boost::program_options $<TARGET_NAME_IF_EXISTS:backtrack::mpi>)
backtrack_group(backtrack_fzn 0)
backtrack_optimize(backtrack_fzn -O1)

set(executable ../../../bin/fzn-backtrack)
configure_file(backtrack.msc.in ${PROJECT_BINARY_DIR}/share/minizinc/solvers/backtrack.msc @ONLY)
file(GLOB library CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/library library/*.mzn)
foreach(file IN LISTS library)
    configure_file(library/${file} ${PROJECT_BINARY_DIR}/share/minizinc/backtrack/${file} COPYONLY)
endforeach()

if(BACKTRACK_INSTALL)
    set(executable ${CMAKE_INSTALL_FULL_BINDIR}/fzn-backtrack)
    cmake_path(RELATIVE_PATH executable BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/minizinc/solvers)
    configure_file(backtrack.msc.in backtrack.msc @ONLY)
    install(TARGETS backtrack_fzn)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/backtrack.msc DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/solvers)
    install(DIRECTORY library/ DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/backtrack)
endif()
