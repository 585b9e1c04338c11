backtrack_library(salesman STATIC
    assignment.cpp
    distances.cpp
    edge_choices.cpp
    growing_tour.cpp
    held_karp.cpp
    one_tree.cpp
    penalties.cpp
    quick_tour.cpp
    timed_places.cpp
    timed_places_file.cpp
    tsplib_file.cpp
    visit_order.cpp
    walk_bound.cpp
    walk_table.cpp
    weight_types.cpp)
target_link_libraries(backtrack_salesman PUBLIC backtrack_text PRIVATE fmt::fmt)
backtrack_optimize(backtrack_salesman -O2)

# A fused multiply-add rounds differently, and distances and search trees must be the same on every machine.
target_compile_options(backtrack_salesman PRIVATE -ffp-contract=off)
