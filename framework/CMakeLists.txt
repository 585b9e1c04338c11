add_library(backtrack_core INTERFACE)
add_library(backtrack::backtrack ALIAS backtrack_core)
target_include_directories(backtrack_core INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(backtrack_core INTERFACE cxx_std_20)
target_link_libraries(backtrack_core INTERFACE Threads::Threads)

if(BACKTRACK_CORE_ONLY)
    return()
endif()

add_library(backtrack_simd INTERFACE)
add_library(backtrack::simd ALIAS backtrack_simd)
target_link_libraries(backtrack_simd INTERFACE backtrack::backtrack hwy::hwy)

add_library(backtrack_analysis STATIC
    src/analysis/chart.cpp
    src/analysis/check.cpp
    src/analysis/compare.cpp
    src/analysis/comparison_page.cpp
    src/analysis/erased.cpp
    src/analysis/estimate.cpp
    src/analysis/inspector.cpp
    src/analysis/json.cpp
    src/analysis/page.cpp
    src/analysis/prober.cpp
    src/analysis/render_comparison.cpp
    src/analysis/render_findings.cpp
    src/analysis/render_tree.cpp
    src/analysis/tables.cpp
    src/analysis/tree.cpp
    src/analysis/tree_page.cpp
    src/analysis/tree_wording.cpp
    src/analysis/variations.cpp
    src/analysis/wording.cpp)
add_library(backtrack::analysis ALIAS backtrack_analysis)
target_link_libraries(backtrack_analysis PUBLIC backtrack::backtrack PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

add_library(backtrack_checkpoint STATIC
    src/checkpoint/dealing.cpp
    src/checkpoint/fingerprint.cpp
    src/checkpoint/guarded_file.cpp
    src/checkpoint/keeper.cpp
    src/checkpoint/ledger.cpp
    src/checkpoint/merge.cpp)
add_library(backtrack::checkpoint ALIAS backtrack_checkpoint)
target_link_libraries(backtrack_checkpoint
    PUBLIC backtrack::backtrack
    PRIVATE Boost::headers nlohmann_json::nlohmann_json)

# What ranks say to each other. It needs no MPI.
add_library(backtrack_link STATIC src/mpi/follower.cpp src/mpi/leader.cpp src/mpi/link.cpp src/mpi/message.cpp)
target_include_directories(backtrack_link PRIVATE src)
target_link_libraries(backtrack_link PRIVATE backtrack::checkpoint nlohmann_json::nlohmann_json)

set(mpi_interface_version 1)
if(MPI_CXX_FOUND)
    add_library(backtrack_mpi SHARED src/mpi/mpi_network.cpp)
    add_library(backtrack::mpi ALIAS backtrack_mpi)
    set_target_properties(backtrack_mpi PROPERTIES SOVERSION ${mpi_interface_version})
    target_link_libraries(backtrack_mpi PUBLIC backtrack::backtrack INTERFACE backtrack_link PRIVATE MPI::MPI_CXX)
    # A program on the driver gets only the library's folder from this, and loads it under mpirun.
    target_link_options(backtrack_mpi INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
endif()

add_library(backtrack_cli STATIC
    src/cli/analysis_verbs.cpp
    src/cli/batch.cpp
    src/cli/compare_verb.cpp
    src/cli/cores.cpp
    src/cli/describe.cpp
    src/cli/held_input.cpp
    src/cli/identity.cpp
    src/cli/input.cpp
    src/cli/invocation.cpp
    src/cli/job.cpp
    src/cli/json.cpp
    src/cli/launch.cpp
    src/cli/long_run.cpp
    src/cli/meter.cpp
    src/cli/numbers.cpp
    src/cli/option_values.cpp
    src/cli/output.cpp
    src/cli/parameters.cpp
    src/cli/pipeline.cpp
    src/cli/reporter.cpp
    src/cli/request.cpp
    src/cli/run.cpp
    src/cli/search_verbs.cpp
    src/cli/selection.cpp
    src/cli/signals.cpp
    src/cli/value.cpp
    src/cli/words.cpp)
add_library(backtrack::cli ALIAS backtrack_cli)
target_compile_definitions(backtrack_cli PRIVATE
    BACKTRACK_MPI_LIBRARY="libbacktrack_mpi.so.${mpi_interface_version}"
    BACKTRACK_VERSION="${PROJECT_VERSION}")
target_include_directories(backtrack_cli PRIVATE src)
target_link_libraries(backtrack_cli
    PUBLIC backtrack::analysis
    PRIVATE backtrack::checkpoint backtrack_link Boost::program_options fmt::fmt nlohmann_json::nlohmann_json
            ${CMAKE_DL_LIBS})
