backtrack_library(header_only INTERFACE)
target_include_directories(backtrack_header_only INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(backtrack_header_only INTERFACE cxx_std_20)
target_link_libraries(backtrack_header_only INTERFACE Threads::Threads)

backtrack_library(backtrack STATIC src/core/core.cpp)
# Without a unity build, so that the folder's own .clang-tidy holds.
set_target_properties(backtrack_backtrack PROPERTIES OUTPUT_NAME backtrack POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
target_compile_definitions(backtrack_backtrack PUBLIC BACKTRACK_COMPILED_CORE)
target_link_libraries(backtrack_backtrack PUBLIC backtrack::header_only)
backtrack_optimize(backtrack_backtrack -O2)

if(simd IN_LIST backtrack_built)
    backtrack_library(simd INTERFACE)
    target_link_libraries(backtrack_simd INTERFACE backtrack::backtrack hwy::hwy)
endif()

if(analysis IN_LIST backtrack_built)
    # The analyses and the driver word numbers alike.
    backtrack_library(number_text STATIC src/common/number_text.cpp)
    target_link_libraries(backtrack_number_text PRIVATE backtrack::backtrack fmt::fmt)
    backtrack_optimize(backtrack_number_text -O1)

    backtrack_library(analysis STATIC
        src/analysis/check/check.cpp
        src/analysis/check/generator_checker.cpp
        src/analysis/check/inspector.cpp
        src/analysis/check/recounter.cpp
        src/analysis/check/table_checker.cpp
        src/analysis/compare/chart.cpp
        src/analysis/compare/compare.cpp
        src/analysis/compare/comparison_page.cpp
        src/analysis/compare/cost_chart.cpp
        src/analysis/compare/figure.cpp
        src/analysis/compare/legend.cpp
        src/analysis/compare/render_comparison.cpp
        src/analysis/compare/summary.cpp
        src/analysis/compare/tables.cpp
        src/analysis/compare/timing.cpp
        src/analysis/compare/variations.cpp
        src/analysis/erased.cpp
        src/analysis/estimate/accelerator_timer.cpp
        src/analysis/estimate/estimate.cpp
        src/analysis/render/json.cpp
        src/analysis/render/page.cpp
        src/analysis/render/render_findings.cpp
        src/analysis/render/wording.cpp
        src/analysis/subject.cpp
        src/analysis/tree/player.cpp
        src/analysis/tree/player_steps.cpp
        src/analysis/tree/render_tree.cpp
        src/analysis/tree/tree.cpp
        src/analysis/tree/tree_page.cpp
        src/analysis/tree/tree_wording.cpp)
    target_link_libraries(backtrack_analysis
        PUBLIC backtrack::backtrack
        PRIVATE backtrack_number_text fmt::fmt nlohmann_json::nlohmann_json)
    target_include_directories(backtrack_analysis PRIVATE src)
    backtrack_optimize(backtrack_analysis -O1)
endif()

if(checkpoint IN_LIST backtrack_built)
    backtrack_library(checkpoint STATIC
        src/checkpoint/checkpoint.cpp
        src/checkpoint/checkpoint_file.cpp
        src/checkpoint/checkpointer.cpp
        src/checkpoint/locked_file.cpp
        src/checkpoint/merge.cpp
        src/checkpoint/shard_partitioner.cpp
        src/checkpoint/tree_sampler.cpp
        src/common/fingerprint.cpp)
    target_link_libraries(backtrack_checkpoint
        PUBLIC backtrack::backtrack
        PRIVATE Boost::headers nlohmann_json::nlohmann_json)
    target_include_directories(backtrack_checkpoint PRIVATE src)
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
        src/cli/answer.cpp
        src/cli/args/invocation.cpp
        src/cli/args/numbers.cpp
        src/cli/args/option_values.cpp
        src/cli/args/parameters.cpp
        src/cli/args/words.cpp
        src/cli/batch/batch.cpp
        src/cli/batch/delivery.cpp
        src/cli/batch/pipeline.cpp
        src/cli/io/held_input.cpp
        src/cli/io/json.cpp
        src/cli/io/output.cpp
        src/cli/io/output_file.cpp
        src/cli/io/progress_display.cpp
        src/cli/io/reporter.cpp
        src/cli/io/signals.cpp
        src/cli/io/streams.cpp
        src/cli/io/value.cpp
        src/cli/job.cpp
        src/cli/long_runs/core_shares.cpp
        src/cli/long_runs/handshake.cpp
        src/cli/long_runs/identity.cpp
        src/cli/long_runs/launch.cpp
        src/cli/long_runs/long_run.cpp
        src/cli/long_runs/saved_command.cpp
        src/cli/long_runs/subtotals.cpp
        src/cli/parameter_makers.cpp
        src/cli/request.cpp
        src/cli/run.cpp
        src/cli/verbs/analysis_verbs.cpp
        src/cli/verbs/compare_verb.cpp
        src/cli/verbs/cost_of.cpp
        src/cli/verbs/derived_tasks.cpp
        src/cli/verbs/describe.cpp
        src/cli/verbs/node_listing.cpp
        src/cli/verbs/search_verbs.cpp
        src/cli/verbs/selection.cpp)
    target_compile_definitions(backtrack_cli PRIVATE
        BACKTRACK_MPI_LIBRARY="libbacktrack_mpi.so.${mpi_interface_version}"
        BACKTRACK_VERSION="${PROJECT_VERSION}")
    target_include_directories(backtrack_cli PRIVATE src)
    target_link_libraries(backtrack_cli
        PUBLIC backtrack::analysis
        PRIVATE backtrack::checkpoint backtrack_link backtrack_number_text Boost::program_options fmt::fmt
                nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

    backtrack_optimize(backtrack_cli -O1)
endif()

add_subdirectory(src/cp)
