#include "backtrack/problems/exact_cover/sweep.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "color_codes.hpp"
#include "item_order.hpp"
#include "schedule.hpp"

namespace backtrack::exact_cover {

namespace {

using Boundary = Sweep::Bits;
using detail::ColorCodes;
using detail::Schedule;

/// Puts the bits of `code`, lowest first, in the places of the set bits of `field`.
Boundary deposit(ColorCodes::Code code, Boundary field) {
    Boundary bits = 0;
    for (; code != 0; code >>= 1, field &= field - 1) {
        bits |= (code & 1) != 0 ? field & -field : 0;
    }
    return bits;
}

/// The bits of the boundary that each item has during its span. Items whose spans do not meet may have the same.
std::vector<Boundary> assign_fields(const Schedule& schedule, const ColorCodes& codes) {
    std::vector<std::pair<int, int>> arrivals;  // the step, and the item
    for (int item = 0; item < std::ssize(schedule.spans); ++item) {
        if (schedule.spans[item].needs_bits()) {
            arrivals.emplace_back(schedule.spans[item].first, item);
        }
    }
    std::ranges::sort(arrivals);

    std::vector<Boundary> fields(schedule.spans.size());
    std::vector<Boundary> freed_after(schedule.order.size());
    Boundary free = ~Boundary{0};
    int step = 0;
    for (const auto& [first, item] : arrivals) {
        for (; step < first; ++step) {
            free |= freed_after[step];
        }
        fields[item] = deposit(codes.marks({.item = item}), free);
        free &= ~fields[item];
        freed_after[schedule.spans[item].last] |= fields[item];
    }
    return fields;
}

}  // namespace

std::optional<Sweep> Sweep::of(const Matrix& matrix) {
    if (matrix.has_multiplicities()) {
        return std::nullopt;
    }
    const ColorCodes codes(matrix);
    const Schedule schedule = detail::narrowest_schedule(matrix, codes);
    if (!schedule.fits) {
        return std::nullopt;
    }
    const std::vector<Boundary> fields = assign_fields(schedule, codes);

    Sweep sweep;
    sweep.most_subproblems_ = schedule.most_subproblems;
    sweep.steps_.resize(schedule.order.size() + 1);
    for (int item = 0; item < matrix.item_count(); ++item) {
        if (fields[item] != 0) {
            Step& last = sweep.steps_[schedule.spans[item].last];
            last.kept &= ~fields[item];
            last.item |= matrix.is_primary(item) ? fields[item] : 0;
        }
    }

    // The candidates are sorted by step, by counting.
    for (const int step : schedule.step_of_option) {
        if (step != Schedule::never) {
            ++sweep.steps_[step].end;
        }
    }
    int total = 0;
    for (Step& step : sweep.steps_) {
        step.first = total;
        total += std::exchange(step.end, total);
    }
    sweep.candidates_.resize(total);
    sweep.marks_.resize(matrix.option_count());
    for (int option = 0; option < matrix.option_count(); ++option) {
        if (const int step = schedule.step_of_option[option]; step != Schedule::never) {
            Candidate& candidate = sweep.candidates_[sweep.steps_[step].end++];
            candidate.option = option;
            for (const Entry& entry : matrix.entries(option)) {
                candidate.clashes |= deposit(codes.clashes(entry), fields[entry.item]);
                sweep.marks_[option] |= deposit(codes.marks(entry), fields[entry.item]);
            }
        }
    }
    return sweep;
}

}  // namespace backtrack::exact_cover
