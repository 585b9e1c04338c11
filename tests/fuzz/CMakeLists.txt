option(BACKTRACK_FUZZ "The libFuzzer programs, which need clang" OFF)
if(BACKTRACK_FUZZ AND NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "BACKTRACK_FUZZ needs clang; see tests/fuzz/README.md")
endif()

# These objects are never built by default, but they are always in compile_commands.json, for clang-tidy.
add_library(fuzz_entry OBJECT EXCLUDE_FROM_ALL entry.cpp)
target_link_libraries(fuzz_entry PRIVATE backtrack::backtrack)

# Makes the program fuzz_NAME from NAME.cpp. The other arguments are the libraries whose code it should explore.
function(add_fuzzer name)
    add_library(fuzz_${name}_object OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
    target_link_libraries(fuzz_${name}_object PUBLIC ${ARGN})
    if(BACKTRACK_FUZZ)
        foreach(library IN LISTS ARGN)
            target_compile_options(${library} PRIVATE -O1 -fsanitize=fuzzer-no-link)
            target_link_options(${library} INTERFACE -fsanitize=fuzzer-no-link)
        endforeach()
        add_executable(fuzz_${name})
        target_link_libraries(fuzz_${name} PRIVATE fuzz_entry fuzz_${name}_object)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    endif()
endfunction()

add_fuzzer(exact_cover backtrack_exact_cover backtrack_text)
add_fuzzer(graph backtrack_graph_file backtrack_text)
add_fuzzer(text backtrack_text)
add_fuzzer(tiles backtrack_tiles backtrack_text)
