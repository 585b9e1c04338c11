backtrack_library(text STATIC
    encoding.cpp fields.cpp line_reader.cpp numbers.cpp
    table/grid_line.cpp table/grid_lines.cpp table/matrix.cpp table/rows.cpp)
target_include_directories(backtrack_text PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/problems/include>)
target_link_libraries(backtrack_text PUBLIC backtrack::backtrack PRIVATE fmt::fmt ICU::uc)
