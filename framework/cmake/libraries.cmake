# How this project declares its libraries.

if(BACKTRACK_BUILD_APPS OR BACKTRACK_BUILD_TESTS OR SKBUILD)
    set(backtrack_needs_clp ON)
endif()

# Compiles a target's sources together, at most `size` at a time, since most of their time goes to the headers that they
# share. File-local names must differ within a target, unless CMAKE_UNITY_BUILD is OFF.
function(backtrack_group target size)
    if(NOT DEFINED CMAKE_UNITY_BUILD OR CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${size})
    endif()
endfunction()

# Lowers a release's optimisation where that costs no speed that matters. A parent project's flags are left alone.
function(backtrack_optimize target level)
    if(PROJECT_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
    endif()
endfunction()

# Makes backtrack_NAME, and for a component the alias backtrack::NAME. The other arguments are add_library's.
function(backtrack_library name kind)
    set(target backtrack_${name})
    set(export_name detail_${name})
    if(name IN_LIST backtrack_components)
        set(export_name ${name})
    endif()
    add_library(${target} ${kind} ${ARGN})
    add_library(backtrack::${export_name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${export_name})
    if(kind STREQUAL "STATIC")
        backtrack_group(${target} 0)
    endif()
    if(NOT BACKTRACK_INSTALL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    elseif(name STREQUAL "mpi")
        install(TARGETS ${target} EXPORT backtrack-mpi-targets)
    else()
        install(TARGETS ${target} EXPORT backtrack-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    endif()
endfunction()

# Stands in for a component that cannot be built. Linking with it is an error that quotes `reason`, which must hold "::".
# There is none for MPI, so that a program can ask whether backtrack::mpi exists.
function(backtrack_leave_out component reason)
    if(PROJECT_IS_TOP_LEVEL)
        message(STATUS "Left out: ${reason}")
    elseif(component STREQUAL "mpi")
        message(STATUS "Left out, and only for clusters: ${reason}")
    endif()
    if(NOT component STREQUAL "mpi")
        add_library(backtrack::${component} INTERFACE IMPORTED GLOBAL)
        set_target_properties(backtrack::${component} PROPERTIES INTERFACE_LINK_LIBRARIES "${reason}")
    endif()
endfunction()
