#include "table.hpp"

namespace backtrack::graphs::read {

GraphFile read_adjacency_lists(TableRows& rows, const Doubt& doubt) {
    GraphBuilder builder("adjacency lists", true);
    VertexNames names;
    std::size_t lists = 0;
    const Sample sample = rows.sample();
    const auto has_number = [](const SampleRow& row) { return is_integer(row.fields[0]); };
    const bool is_numbered = std::ranges::all_of(sample.subspan(sample.size() > 1 ? 1 : 0), has_number);
    if (is_numbered && !has_number(sample[0]) && !doubt) {
        builder.note(fmt::format("took line {} as a title", sample[0].line));
        rows.start_at(&sample[1]);
    }
    for (; rows.next(); ++lists) {
        const std::uint32_t head = names.add(vertex_name(rows, 0), rows.line());
        for (std::size_t column = 1; column < rows.fields().size(); ++column) {
            const std::string_view name = vertex_name(rows, column);
            if ((is_numbered && !is_integer(name)) || name.starts_with('{') ||
                (name.ends_with(')') && !has(rows.fields()[0], ")") && has_any(name, "0123456789"))) {
                constexpr std::string_view cause =
                    " is unlike the vertices that head the lists; weights in adjacency lists are not supported";
                throw doubt.value_or(InputError(rows.line(), excerpt(name).append(cause)));
            }
            builder.add_edge(head, names.add(name, rows.line()),
                             rows.is_marked() ? Direction::forwards : Direction::none);
        }
    }
    const std::size_t listed = builder.listed_edges();
    const std::size_t vertices = names.all().size();
    if (!doubt) {
        review_names(names, rows, builder);
    }
    builder.note(vertices > lists ? fmt::format("found lists for {} of the {} vertices", lists, vertices) : "");
    GraphFile graph = std::move(builder).finish(names);
    if (doubt && (vertices != lists || listed != 2 * graph.edges.size())) {
        throw InputError(*doubt);
    }
    return graph;
}

}  // namespace backtrack::graphs::read
