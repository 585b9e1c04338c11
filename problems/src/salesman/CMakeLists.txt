backtrack_library(salesman STATIC
    addresses/addresses.cpp
    addresses/assigned_tour.cpp
    cities.cpp
    distances.cpp
    edges/edge_choices.cpp
    edges/held_karp.cpp
    edges/one_tree.cpp
    edges/penalties.cpp
    read/city_file.cpp
    read/city_table.cpp
    read/timed_places_file.cpp
    read/tsplib.cpp
    read/weight_types.cpp
    read/written.cpp
    tours/assignment.cpp
    tours/growing_tour.cpp
    tours/quick_tour.cpp
    windows/timed_places.cpp
    windows/visit_order.cpp
    windows/walk_bound.cpp
    windows/walk_table.cpp)
target_link_libraries(backtrack_salesman PUBLIC backtrack_text PRIVATE fmt::fmt)
backtrack_optimize(backtrack_salesman -O2)

# A fused multiply-add rounds differently, and distances and search trees must be the same on every machine.
target_compile_options(backtrack_salesman PRIVATE -ffp-contract=off)
