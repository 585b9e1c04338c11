# backtrack::cuda, with its kernels run on the processor.
add_library(emulated_card STATIC card.cpp fibers.cpp)
target_include_directories(emulated_card PRIVATE . ${PROJECT_SOURCE_DIR}/problems/src/queens/cuda)
target_link_libraries(emulated_card PRIVATE backtrack::backtrack)
target_compile_options(emulated_card PRIVATE -O2 -Wno-unknown-pragmas)

add_library(emulated_cuda INTERFACE)
target_link_libraries(emulated_cuda INTERFACE backtrack_cuda_host emulated_card)

# The program with two emulated cards.
add_executable(backtrack_emulated ${PROJECT_SOURCE_DIR}/apps/backtrack/main.cpp)
set_target_properties(backtrack_emulated PROPERTIES OUTPUT_NAME backtrack-emulated)
target_link_libraries(backtrack_emulated PRIVATE backtrack_commands emulated_cuda)
