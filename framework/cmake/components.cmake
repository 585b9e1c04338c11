# The components, and the packages that each needs. Both the build and the installed package read this file.

set(backtrack_components
    backtrack simd analysis checkpoint cli mpi cp cp_cli
    permutations queens sudoku sudoku_simd exact_cover graphs tiles salesman flatzinc problems)

# Looks for what a component needs. `result` becomes empty, or a sentence that says what is missing.
function(backtrack_find_needs component result)
    set(needs_simd hwy)
    set(needs_analysis fmt json)
    set(needs_checkpoint boost json)
    set(needs_cli boost program_options fmt json)
    set(needs_cp_cli ${needs_cli})
    set(needs_mpi boost json mpi)
    set(needs_queens fmt hwy iconv)
    set(needs_sudoku fmt iconv)
    set(needs_sudoku_simd fmt hwy iconv)
    set(needs_exact_cover fmt iconv)
    set(needs_graphs boost fmt iconv icu pugixml)
    set(needs_tiles fmt iconv)
    set(needs_salesman fmt iconv)
    set(needs_flatzinc fmt iconv)
    set(needs_problems boost fmt hwy iconv icu pugixml)

    # A package's target, its name for people, and the arguments of find_package.
    set(boost Boost::headers "Boost 1.74 (libboost-dev)" Boost 1.74 CONFIG)
    set(program_options Boost::program_options "Boost.Program_options (libboost-program-options-dev)"
        Boost 1.74 CONFIG COMPONENTS program_options)
    set(fmt fmt::fmt "fmt (libfmt-dev)" fmt)
    set(hwy hwy::hwy "Highway (libhwy-dev)" hwy)
    set(iconv Iconv::Iconv "iconv (libc6-dev)" Iconv)
    set(icu ICU::uc "ICU (libicu-dev)" ICU COMPONENTS uc)
    set(pugixml pugixml::pugixml "pugixml (libpugixml-dev)" pugixml 1.11 CONFIG)
    set(json nlohmann_json::nlohmann_json "nlohmann-json (nlohmann-json3-dev)" nlohmann_json)
    set(mpi MPI::MPI_CXX "MPI (libopenmpi-dev)" MPI COMPONENTS CXX)
    set(MPI_CXX_SKIP_MPICXX ON)

    set(missing "")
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
