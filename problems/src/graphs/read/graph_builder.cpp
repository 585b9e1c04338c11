#include "graph_builder.hpp"

namespace backtrack::graphs::read {
namespace {

/// The numbers of `names`, in numeric order if they are all integers. Some networks have identifiers of 21 digits.
std::vector<std::uint32_t> order_of(const VertexNames& names) {
    const auto& all = names.all();
    if (!std::ranges::all_of(all, is_integer)) {
        std::vector<std::uint32_t> order(all.size());
        std::iota(order.begin(), order.end(), 0);
        return order;
    }
    std::vector<std::pair<std::int64_t, std::uint32_t>> entries;
    for (const std::string& name : all) {
        const auto value = parse_integer(name).value_or(name.starts_with('-') ? INT64_MIN : INT64_MAX);
        entries.emplace_back(value, entries.size());
    }
    // This orders values that are too large, and the spellings of one value.
    const auto magnitude = [&](std::uint32_t vertex) {
        const std::string_view name = all[vertex];
        const std::string_view digits = name.substr(std::min(name.find_first_not_of("+-0"), name.size()));
        return std::tuple(digits.size(), digits, name);
    };
    std::ranges::sort(entries, [&](const auto& left, const auto& right) {
        return left.first != right.first ? left.first < right.first
               : left.first < 0          ? magnitude(right.second) < magnitude(left.second)
                                         : magnitude(left.second) < magnitude(right.second);
    });
    return {std::views::values(entries).begin(), std::views::values(entries).end()};
}

void sort_without_repeats(GraphFile::Edges& edges) {
    std::ranges::sort(edges, {}, [](auto edge) { return std::uint64_t{edge.first} << 32 | edge.second; });
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
}

/// Puts the lower vertex of each edge first, and sorts them. Gives the number of self-loops that it dropped.
std::size_t make_simple(GraphFile::Edges& edges) {
    const std::size_t self_loops = std::erase_if(edges, [](auto edge) { return edge.first == edge.second; });
    for (auto& edge : edges) {
        edge = std::minmax({edge.first, edge.second});
    }
    sort_without_repeats(edges);
    return self_loops;
}

}  // namespace

void GraphBuilder::expect_edges(std::string_view count, std::size_t line) {
    stated_count_ = require_integer(count, 0, INT64_MAX, "number of edges", line);
    stated_line_ = line;
}

void GraphBuilder::note(std::string_view text) {
    if (!text.empty() && std::ranges::find(graph_.notes, text) == graph_.notes.end()) {
        graph_.notes.emplace_back(text);
    }
}

GraphFile::Edges GraphBuilder::listed_arcs() const {
    GraphFile::Edges arcs;
    for (std::size_t index = 0; index < graph_.edges.size(); ++index) {
        const auto [source, target] = graph_.edges[index];
        const Direction direction = index < directions_.size() ? directions_[index] : Direction::none;
        if (source != target) {
            arcs.emplace_back(source, target);
        }
        if (source != target && direction == Direction::none) {
            arcs.emplace_back(target, source);
        }
    }
    return arcs;
}

GraphFile GraphBuilder::finish(std::size_t vertex_count) && {
    auto& edges = graph_.edges;
    const std::size_t listed = edges.size();
    GraphFile::Edges arcs = directions_.empty() ? GraphFile::Edges() : listed_arcs();
    const std::size_t listed_steps = arcs.size();
    sort_without_repeats(arcs);
    const std::size_t self_loops = make_simple(edges);
    if (stated_line_ != 0 && listed != stated_count_) {
        check_stated_count(listed, self_loops);
    }
    // An arc is no repeat of its reverse.
    const std::size_t repeats = lists_both_ends_      ? 0
                                : directions_.empty() ? listed - self_loops - edges.size()
                                                      : listed_steps - arcs.size();
    note(self_loops > 0 ? "dropped " + counted(self_loops, "self-loop") : "");
    note(repeats > 0 ? "merged " + counted(repeats, "repeated edge") : "");
    if (!directions_.empty() && (directions_.back() != Direction::of_matrix || arcs.size() != 2 * edges.size())) {
        graph_.arcs = std::move(arcs);
    }
    make_simple(graph_.fixed_edges);
    graph_.vertex_count = vertex_count;
    return std::move(graph_);
}

GraphFile GraphBuilder::finish(const VertexNames& names, const Words& labels) && {
    const bool has_labels = !std::ranges::all_of(labels, &std::string_view::empty);
    std::vector<std::uint32_t> renumbered(names.all().size());
    for (const std::uint32_t vertex : order_of(names)) {
        renumbered[vertex] = static_cast<std::uint32_t>(graph_.names.size());
        graph_.names.push_back(names.all()[vertex]);
        if (has_labels) {
            graph_.labels.emplace_back(labels[vertex].empty() ? graph_.names.back() : labels[vertex]);
        }
    }
    for (auto& edge : graph_.edges) {
        edge = {renumbered[edge.first], renumbered[edge.second]};
    }
    return std::move(*this).finish(renumbered.size());
}

// A header counts either the lines or the distinct edges, with or without the self-loops.
void GraphBuilder::check_stated_count(std::size_t listed, std::size_t self_loops) {
    const std::size_t distinct = graph_.edges.size();
    const std::string promised = counted(stated_count_, "edge");
    if (distinct + self_loops < stated_count_) {
        refuse(
            stated_line_,
            "the header promises {} but the file has {}, so it looks cut short; if it is whole, change the count to {}",
            promised, listed < stated_count_ ? counted(listed, "edge") : counted(distinct, "distinct edge"), listed);
    }
    if (distinct > stated_count_) {
        note(fmt::format("line {} promises {} but the file has {}; read them all", stated_line_, promised, distinct));
    }
}

}  // namespace backtrack::graphs::read
