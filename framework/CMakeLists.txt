backtrack_library(backtrack INTERFACE)
target_include_directories(backtrack_backtrack INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(backtrack_backtrack INTERFACE cxx_std_20)
target_link_libraries(backtrack_backtrack INTERFACE Threads::Threads)

if(simd IN_LIST backtrack_built)
    backtrack_library(simd INTERFACE)
    target_link_libraries(backtrack_simd INTERFACE backtrack::backtrack hwy::hwy)
endif()

if(analysis IN_LIST backtrack_built)
    backtrack_library(analysis STATIC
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
    target_link_libraries(backtrack_analysis PUBLIC backtrack::backtrack PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
    target_include_directories(backtrack_analysis PRIVATE src)
    backtrack_optimize(backtrack_analysis -O1)
endif()

if(checkpoint IN_LIST backtrack_built)
    backtrack_library(checkpoint STATIC
        src/checkpoint/dealing.cpp
        src/checkpoint/fingerprint.cpp
        src/checkpoint/guarded_file.cpp
        src/checkpoint/keeper.cpp
        src/checkpoint/ledger.cpp
        src/checkpoint/merge.cpp)
    target_link_libraries(backtrack_checkpoint
        PUBLIC backtrack::backtrack
        PRIVATE Boost::headers nlohmann_json::nlohmann_json)
    backtrack_optimize(backtrack_checkpoint -O1)

    # What ranks say to each other. It needs no MPI.
    backtrack_library(link STATIC src/mpi/follower.cpp src/mpi/leader.cpp src/mpi/link.cpp src/mpi/message.cpp)
    target_include_directories(backtrack_link PRIVATE src)
    target_link_libraries(backtrack_link PRIVATE backtrack::checkpoint nlohmann_json::nlohmann_json)
    backtrack_optimize(backtrack_link -O1)
endif()

set(mpi_interface_version 2)
if(mpi IN_LIST backtrack_built)
    backtrack_library(mpi SHARED src/mpi/mpi_network.cpp)
    set_target_properties(backtrack_mpi PROPERTIES
        SOVERSION ${mpi_interface_version} INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
    target_link_libraries(backtrack_mpi PUBLIC backtrack::backtrack INTERFACE backtrack_link PRIVATE MPI::MPI_CXX)
    # A program on the driver gets only the library's folder from this, and loads it under mpirun.
    target_link_options(backtrack_mpi INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
endif()

if(cli IN_LIST backtrack_built)
    backtrack_library(cli STATIC
        src/cli/analysis_verbs.cpp
        src/cli/batch.cpp
        src/cli/compare_verb.cpp
        src/cli/core_shares.cpp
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
        src/cli/roll_call.cpp
        src/cli/run.cpp
        src/cli/search_verbs.cpp
        src/cli/selection.cpp
        src/cli/signals.cpp
        src/cli/streams.cpp
        src/cli/value.cpp
        src/cli/words.cpp)
    target_compile_definitions(backtrack_cli PRIVATE
        BACKTRACK_MPI_LIBRARY="libbacktrack_mpi.so.${mpi_interface_version}"
        BACKTRACK_VERSION="${PROJECT_VERSION}")
    target_include_directories(backtrack_cli PRIVATE src)
    target_link_libraries(backtrack_cli
        PUBLIC backtrack::analysis
        PRIVATE backtrack::checkpoint backtrack_link Boost::program_options fmt::fmt nlohmann_json::nlohmann_json
                ${CMAKE_DL_LIBS})

    backtrack_optimize(backtrack_cli -O1)
endif()
