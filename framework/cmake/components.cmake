# The components, and the packages that each needs. Both the build and the installed package read this file.

set(backtrack_components
    backtrack header_only simd analysis checkpoint cli mpi cp cp_cli
    permutations queens cuda sudoku sudoku_simd exact_cover graphs tiles salesman flatzinc problems)

# Makes the target backtrack::detail_clp if Clp is found. Clp has no package file for CMake.
function(backtrack_find_clp)
    find_path(BACKTRACK_CLP_INCLUDE_DIR ClpSimplex.hpp PATH_SUFFIXES coin coin-or clp/coin)
    find_path(BACKTRACK_COIN_INCLUDE_DIR CoinPragma.hpp PATH_SUFFIXES coin coin-or coinutils/coin)
    find_library(BACKTRACK_CLP_LIBRARY Clp)
    find_library(BACKTRACK_COIN_LIBRARY CoinUtils)
    if(BACKTRACK_CLP_INCLUDE_DIR AND BACKTRACK_COIN_INCLUDE_DIR AND BACKTRACK_CLP_LIBRARY AND BACKTRACK_COIN_LIBRARY
       AND NOT CMAKE_DISABLE_FIND_PACKAGE_Clp AND NOT TARGET backtrack::detail_clp)
        add_library(backtrack::detail_clp INTERFACE IMPORTED GLOBAL)
        target_include_directories(backtrack::detail_clp INTERFACE
            ${BACKTRACK_CLP_INCLUDE_DIR} ${BACKTRACK_COIN_INCLUDE_DIR})
        target_link_libraries(backtrack::detail_clp INTERFACE ${BACKTRACK_CLP_LIBRARY} ${BACKTRACK_COIN_LIBRARY})
    endif()
endfunction()

# Looks for what a component needs. `result` becomes empty, or a sentence that says what is missing.
function(backtrack_find_needs component result)
    set(needs_simd hwy)
    set(needs_analysis fmt json)
    set(needs_checkpoint boost json)
    set(needs_cli boost program_options fmt json)
    set(needs_cp_cli ${needs_cli})
    set(needs_mpi boost json mpi)
    set(needs_queens fmt hwy icu)
    set(needs_cuda ${needs_queens} cudart)
    set(needs_sudoku fmt icu)
    set(needs_sudoku_simd fmt hwy icu)
    set(needs_exact_cover fmt icu)
    set(needs_graphs boost fmt icu pugixml)
    set(needs_tiles fmt icu)
    set(needs_salesman fmt icu)
    set(needs_flatzinc fmt icu)
    set(needs_problems boost fmt hwy icu pugixml)

    # A package's target, its name for people, and the arguments of find_package.
    set(boost Boost::headers "Boost 1.74 (libboost-dev)" Boost 1.74 CONFIG)
    set(program_options Boost::program_options "Boost.Program_options (libboost-program-options-dev)"
        Boost 1.74 CONFIG COMPONENTS program_options)
    set(fmt fmt::fmt "fmt (libfmt-dev)" fmt)
    set(hwy hwy::hwy "Highway (libhwy-dev)" hwy)
    set(icu ICU::uc "ICU (libicu-dev)" ICU COMPONENTS uc)
    set(pugixml pugixml::pugixml "pugixml (libpugixml-dev)" pugixml 1.11 CONFIG)
    set(json nlohmann_json::nlohmann_json "nlohmann-json (nlohmann-json3-dev)" nlohmann_json)
    set(mpi MPI::MPI_CXX "MPI (libopenmpi-dev)" MPI COMPONENTS CXX)
    set(cudart CUDA::cudart_static "the CUDA toolkit" CUDAToolkit)
    set(MPI_CXX_SKIP_MPICXX ON)

    set(missing "")
    # The library of models can be built without Clp. The programs cannot, and an installation needs it if it had it.
    if(component MATCHES "^(cp|cp_cli|flatzinc|problems)$")
        backtrack_find_clp()
        if(backtrack_needs_clp AND NOT TARGET backtrack::detail_clp)
            list(APPEND missing "Clp (coinor-libclp-dev)")
        endif()
    endif()
    foreach(need IN LISTS needs_${component})
        set(arguments ${${need}})
        list(POP_FRONT arguments target name)
        if(NOT TARGET ${target})
            find_package(${arguments} QUIET)
        endif()
        if(NOT TARGET ${target})
            list(APPEND missing "${name}")
        endif()
    endforeach()
    if(missing)
        list(JOIN missing ", " missing)
        set(missing "backtrack::${component} needs what was not found: ${missing}")
    endif()
    set(${result} "${missing}" PARENT_SCOPE)
endfunction()
