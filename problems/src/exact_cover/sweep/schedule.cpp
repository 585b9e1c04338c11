#include "schedule.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "backtrack/problems/exact_cover/sweep.hpp"

namespace backtrack::exact_cover::detail {

Schedule::Schedule(const Matrix& matrix, const ColorCodes& codes, std::vector<int> items)
    : order(std::move(items)), step_of_option(matrix.option_count(), never), spans(matrix.item_count()) {
    std::vector<int> step_of_item(matrix.item_count(), never);
    for (int step = 0; step < std::ssize(order); ++step) {
        step_of_item[order[step]] = spans[order[step]].last = step;
    }
    for (int option = 0; option < matrix.option_count(); ++option) {
        int& step = step_of_option[option];
        for (const Entry& entry : matrix.entries(option)) {
            step = std::min(step, step_of_item[entry.item]);
        }
        if (step == never) {
            continue;
        }
        for (const Entry& entry : matrix.entries(option)) {
            Span& span = spans[entry.item];
            span = {std::min(span.first, step), std::max(span.last, step)};
        }
    }

    std::vector<int> entering(order.size());
    std::vector<int> leaving(order.size());
    for (int item = 0; item < matrix.item_count(); ++item) {
        if (spans[item].needs_bits()) {
            entering[spans[item].first] += codes.width(item);
            leaving[spans[item].last] += codes.width(item);
        }
    }
    int width = 0;
    for (std::size_t step = 0; step < order.size(); ++step) {
        if (width + entering[step] > Sweep::width_limit) {
            fits = false;
            most_subproblems = std::numeric_limits<double>::infinity();
            return;
        }
        most_subproblems += std::ldexp(1.0, width);
        width += entering[step] - leaving[step];
    }
}

}  // namespace backtrack::exact_cover::detail
