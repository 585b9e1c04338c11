backtrack_library(exact_cover STATIC
    bitsets.cpp classes.cpp covering.cpp matrix.cpp matrix_file.cpp sparse_sets.cpp
    sweep/color_codes.cpp sweep/item_order.cpp sweep/schedule.cpp sweep/suits_sweep.cpp sweep/sweep.cpp)
target_link_libraries(backtrack_exact_cover PUBLIC backtrack_text PRIVATE fmt::fmt)
