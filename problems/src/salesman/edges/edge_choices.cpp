#include "backtrack/problems/salesman/edge_choices.hpp"

#include <algorithm>
#include <numeric>

namespace backtrack::salesman {

bool EdgeChoices::propagate(const TourGraph& graph) {
    std::vector<int> allowed_at(graph.size);
    std::vector<int> required_at(graph.size);
    std::vector<int> other_end(graph.size);  // of the path of required edges that ends at a vertex
    std::iota(other_end.begin(), other_end.end(), 0);
    int required_count = 0;

    const auto fits = [&](const Edge& edge) {
        return required_at[edge.first] < 2 && required_at[edge.second] < 2 &&
               (other_end[edge.first] != edge.second || required_count == graph.size - 1);
    };
    const auto join = [&](const Edge& edge) {
        const int first_end = other_end[edge.first];
        const int second_end = other_end[edge.second];
        other_end[first_end] = second_end;
        other_end[second_end] = first_end;
        ++required_at[edge.first];
        ++required_at[edge.second];
        ++required_count;
    };

    std::vector<int> open;
    for (int index = 0; index < std::ssize(graph.edges); ++index) {
        if (!allowed[index]) {
            continue;
        }
        const Edge& edge = graph.edges[index];
        ++allowed_at[edge.first];
        ++allowed_at[edge.second];
        if (!required[index]) {
            open.push_back(index);
        } else if (fits(edge)) {
            join(edge);
        } else {
            return false;
        }
    }

    const auto decide = [&](int index) {
        const Edge& edge = graph.edges[index];
        if (!fits(edge)) {
            allowed[index] = false;
            --allowed_at[edge.first];
            --allowed_at[edge.second];
        } else if (allowed_at[edge.first] <= 2 || allowed_at[edge.second] <= 2) {
            required[index] = true;
            join(edge);
        }
        return !allowed[index] || required[index];
    };
    for (std::size_t before = 0; before != open.size();) {
        before = open.size();
        std::size_t kept = 0;
        for (const int index : open) {
            if (!decide(index)) {
                open[kept++] = index;
            }
        }
        open.resize(kept);
    }
    return std::ranges::min(allowed_at) >= 2;
}

}  // namespace backtrack::salesman
