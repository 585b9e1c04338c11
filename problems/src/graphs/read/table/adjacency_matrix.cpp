#include "../../../text/table/matrix.hpp"
#include "table.hpp"

namespace backtrack::graphs::read {

GraphFile read_adjacency_matrix(TableRows& rows, const Doubt& doubt) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> not_zero;  // rows and columns
    bool has_weights = false;
    bool has_negatives = false;
    const auto add = [&](std::size_t row, std::size_t column, std::string_view cell, std::size_t line) {
        if (!is_number(cell)) {
            refuse(line,
                   "an adjacency matrix holds numbers, with 0 for no edge, not {}; for edges, say --input-format "
                   "edge-list",
                   excerpt(cell));
        }
        if (!is_zero(cell)) {
            not_zero.emplace_back(row, column);
            has_weights = has_weights || parse_whole_number(cell) != 1;
            has_negatives = has_negatives || cell.starts_with('-');
        }
    };
    const MatrixFrame frame = read_matrix_table(rows, {.name = "an adjacency matrix", .take = add}, doubt);
    const std::size_t size = frame.rows;
    const std::uint32_t labels = frame.labels.empty() ? 0 : 1;
    VertexNames names;
    for (const auto all = frame.names(); const std::string& name : all.value()) {
        names.add(name, frame.first_line);
    }

    GraphBuilder builder("adjacency matrix", true);
    std::size_t loops = 0;
    for (const auto& [row, column] : not_zero) {
        builder.add_edge(row, column - labels, Direction::of_matrix);
        loops += row + labels == column ? 1 : 0;
    }
    builder.note(has_weights ? weights_note : "");
    GraphFile graph = names.all().empty() ? std::move(builder).finish(size) : std::move(builder).finish(names);
    const bool is_symmetric = !graph.arcs;
    // Weighted edges have up to four columns, and some write -1 for no edge.
    const bool is_labelled = labels > 0 && !frame.headings.empty();
    const bool is_plain = has_weights ? loops == 0 && (size > 4 || is_labelled)
                                      : (size > 2 || is_labelled) && (is_symmetric || loops == 0);
    if (doubt && (!is_plain || has_negatives || frame.first_row_counts)) {
        throw InputError(*doubt);
    }
    return graph;
}

}  // namespace backtrack::graphs::read
