# Programs that need flags or an MPI of their own. Each exits with 0 if all is well.

include(CheckCXXCompilerFlag)

# The later ones need only compile: this CPU may not run them.
foreach(baseline native icelake-server sapphirerapids)
    string(MAKE_C_IDENTIFIER ${baseline}_kernel target)
    check_cxx_compiler_flag(-march=${baseline} has_${target})
    if(has_${target})
        add_executable(${target} baseline_kernel.cpp)
        target_link_libraries(${target} PRIVATE backtrack::simd backtrack::queens)
        target_compile_options(${target} PRIVATE -march=${baseline} $<$<CONFIG:Release>:-O1>)
    endif()
endforeach()
if(TARGET native_kernel)
    add_test(NAME toolchain/native_kernel COMMAND native_kernel)
endif()

if(NOT TARGET backtrack::mpi OR NOT MPIEXEC_EXECUTABLE)
    return()
endif()

function(add_lifetime_tests name launcher)
    foreach(case finalize successive nested)
        add_test(NAME toolchain/${name}_${case}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/../support/mpirun ${launcher} -n 2 $<TARGET_FILE:${name}> ${case})
        # MPI's own libraries leak.
        set_tests_properties(toolchain/${name}_${case} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
    endforeach()
endfunction()

add_executable(cluster_lifetimes cluster_lifetimes.cpp)
target_link_libraries(cluster_lifetimes PRIVATE backtrack::mpi MPI::MPI_CXX)
target_compile_options(cluster_lifetimes PRIVATE -O0)
add_lifetime_tests(cluster_lifetimes ${MPIEXEC_EXECUTABLE})

# Where Debian's MPICH is installed beside the MPI of the build, the one library that calls MPI is built for it too.
option(BACKTRACK_TEST_MPICH "Run the tests of clusters on Debian's MPICH as well, if it is installed" ON)
find_program(BACKTRACK_MPICH_LAUNCHER mpiexec.mpich)
find_library(BACKTRACK_MPICH_LIBRARY mpich)
find_path(BACKTRACK_MPICH_HEADERS mpich/mpi.h)
if(BACKTRACK_TEST_MPICH AND BACKTRACK_MPICH_LAUNCHER AND BACKTRACK_MPICH_LIBRARY AND BACKTRACK_MPICH_HEADERS)
    add_library(mpich_network SHARED ${PROJECT_SOURCE_DIR}/framework/src/mpi/mpi_network.cpp)
    get_target_property(version backtrack_mpi SOVERSION)
    set_target_properties(mpich_network PROPERTIES OUTPUT_NAME backtrack_mpi SOVERSION ${version})
    target_include_directories(mpich_network SYSTEM PUBLIC ${BACKTRACK_MPICH_HEADERS}/mpich)
    target_compile_definitions(mpich_network PUBLIC MPICH_SKIP_MPICXX)
    target_link_libraries(mpich_network PUBLIC backtrack::backtrack ${BACKTRACK_MPICH_LIBRARY})

    add_executable(mpich_lifetimes cluster_lifetimes.cpp)
    target_link_libraries(mpich_lifetimes PRIVATE backtrack_link mpich_network)
    target_compile_options(mpich_lifetimes PRIVATE -O0)
    add_lifetime_tests(mpich_lifetimes ${BACKTRACK_MPICH_LAUNCHER})

    add_cases(apps/mpich apps_tests "[mpi],[mpich]" heavy)
    set_tests_properties(apps/mpich PROPERTIES
        ENVIRONMENT "BACKTRACK_MPIEXEC=${BACKTRACK_MPICH_LAUNCHER};LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR}")
endif()
