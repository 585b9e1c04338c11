add_library(backtrack_exact_cover STATIC bitsets.cpp covering.cpp matrix.cpp matrix_file.cpp sparse_sets.cpp)
add_library(backtrack::exact_cover ALIAS backtrack_exact_cover)
target_link_libraries(backtrack_exact_cover PUBLIC backtrack_text PRIVATE fmt::fmt)
