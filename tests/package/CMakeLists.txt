# A project outside backtrack, as a user would write it. .ci/package builds it by each route.

cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

set(ROUTE installed CACHE STRING "installed, git or folder")
set(SOURCE "" CACHE STRING "backtrack's git URL or folder")
set(TAG "" CACHE STRING "The commit to fetch")
set(COMPONENTS "" CACHE STRING "The components to use besides the core")

if(ROUTE STREQUAL "git")
    include(FetchContent)
    FetchContent_Declare(backtrack GIT_REPOSITORY ${SOURCE} GIT_TAG ${TAG})
    FetchContent_MakeAvailable(backtrack)
elseif(ROUTE STREQUAL "folder")
    add_subdirectory(${SOURCE} backtrack)
else()
    find_package(backtrack REQUIRED COMPONENTS backtrack ${COMPONENTS})
endif()
enable_testing()

add_executable(core core.cpp)
target_link_libraries(core PRIVATE backtrack::backtrack)

if(cli IN_LIST COMPONENTS)
    add_executable(driver driver.cpp)
    target_link_libraries(driver PRIVATE backtrack::cli $<TARGET_NAME_IF_EXISTS:backtrack::mpi>)
endif()

if(problems IN_LIST COMPONENTS)
    add_executable(problems problems.cpp)
    target_link_libraries(problems PRIVATE backtrack::problems)
endif()

if(cp IN_LIST COMPONENTS)
    add_executable(model model.cpp)
    target_link_libraries(model PRIVATE backtrack::cp)
endif()
