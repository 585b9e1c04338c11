# All of the GPU's counter but its one CUDA file. The tests put an emulation in the place of that.
backtrack_library(cuda_host STATIC cards.cpp counter.cpp jobs.cpp)
target_include_directories(backtrack_cuda_host PRIVATE ../halves)
target_link_libraries(backtrack_cuda_host PUBLIC backtrack::queens)
backtrack_optimize(backtrack_cuda_host -O2)

if(cuda IN_LIST backtrack_built)
    backtrack_library(cuda_kernels STATIC card.cu)
    set_target_properties(backtrack_cuda_kernels PROPERTIES UNITY_BUILD OFF CUDA_RUNTIME_LIBRARY None CUDA_EXTENSIONS ON)
    target_include_directories(backtrack_cuda_kernels PRIVATE ${PROJECT_SOURCE_DIR}/framework/include)
    # CMake names C++20 to nvcc only from 3.25.2 on. With extensions off, it would name C++17 after this.
    target_compile_options(backtrack_cuda_kernels PRIVATE -std=c++20)
    # The static runtime looks for the driver only when it is first called, so a program starts without one.
    target_link_libraries(backtrack_cuda_kernels PRIVATE CUDA::cudart_static)

    backtrack_library(cuda INTERFACE)
    target_link_libraries(backtrack_cuda INTERFACE backtrack_cuda_host backtrack_cuda_kernels)
endif()
