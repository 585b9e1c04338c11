#include "elimination.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace backtrack::cp::detail {
namespace {

constexpr std::size_t most_terms = 200'000;  ///< of all the rows that are made

Wide coefficient_in(const LinearRow& row, std::int32_t variable) {
    Wide total = 0;
    for (const auto& [each, coefficient] : row.terms) {
        total += each == variable ? coefficient : 0;
    }
    return total;
}

/// `row` plus a multiple of `other`, without `variable`. Nothing if its numbers grow too large, or if the multiple
/// would have to be negative and `other` is no equation.
std::optional<LinearRow> combined(const LinearRow& row, const LinearRow& other, std::int32_t variable) {
    const Wide own = coefficient_in(row, variable);
    const Wide others = coefficient_in(other, variable);
    const Wide factor = others > 0 ? -own : own;
    if (factor < 0 && !other.is_equation) {
        return std::nullopt;
    }
    std::map<std::int32_t, Wide> sums;
    for (const auto& [part, times] : {std::pair(&row, magnitude(others)), std::pair(&other, factor)}) {
        for (const auto& [each, coefficient] : part->terms) {
            sums[each] += times * coefficient;
        }
    }
    std::erase_if(sums, [](const auto& term) { return term.second == 0; });
    LinearRow sum{{sums.begin(), sums.end()},
                  magnitude(others) * row.constant + factor * other.constant,
                  row.is_equation && other.is_equation};
    Wide divisor = 0;
    for (const auto& term : sum.terms) {
        divisor = common_divisor(magnitude(term.second), divisor);
    }
    if (divisor > 1 && sum.is_equation && sum.constant % divisor != 0) {
        return LinearRow{{}, 1};
    }
    divisor = std::max<Wide>(divisor, 1);
    sum.constant = divide_up(sum.constant, divisor);
    bool fits = magnitude(sum.constant) <= value_limit;
    for (auto& term : sum.terms) {
        fits = fits && magnitude(term.second /= divisor) <= value_limit;
    }
    return fits ? std::optional(std::move(sum)) : std::nullopt;
}

class Eliminator {
public:
    explicit Eliminator(const Intervals& intervals) : intervals_(intervals) {
        for (LinearRow& row : intervals.rows()) {
            add(std::move(row));
        }
        given_ = rows_.size();
        terms_ = 0;
    }

    std::vector<LinearRow> run() {
        for (const auto& [variable, places] : rows_with_) {
            std::vector<std::size_t> holding;
            for (const std::size_t place : places) {
                if (!is_used_[place] && coefficient_in(rows_[place], variable) != 0) {
                    is_used_[holding.emplace_back(place)] = true;
                }
            }
            eliminate(variable, holding);
        }
        rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(given_));
        return std::move(rows_);
    }

private:
    void add(LinearRow row) {
        for (const auto& [variable, coefficient] : row.terms) {
            if (!is_searched(intervals_[variable])) {
                rows_with_[variable].push_back(rows_.size());
            }
        }
        rows_.push_back(std::move(row));
        is_used_.push_back(false);
    }

    void eliminate(std::int32_t variable, const std::vector<std::size_t>& holding) {
        const auto equation =
            std::ranges::find_if(holding, [&](std::size_t place) { return rows_[place].is_equation; });
        for (auto one = holding.begin(); one != holding.end(); ++one) {
            const bool has_equation = equation != holding.end();
            for (auto other = has_equation ? equation : one; other != (has_equation ? equation + 1 : holding.end());
                 ++other) {
                terms_ += rows_[*one].terms.size() + rows_[*other].terms.size();
                if (terms_ > most_terms) {
                    return;
                }
                if (auto sum = one != other ? combined(rows_[*one], rows_[*other], variable) : std::nullopt) {
                    add(std::move(*sum));
                }
            }
        }
    }

    const Intervals& intervals_;
    std::vector<LinearRow> rows_;
    std::vector<bool> is_used_;
    std::map<std::int32_t, std::vector<std::size_t>> rows_with_;  ///< for each variable that lacks a bound
    std::size_t given_ = 0;
    std::size_t terms_ = 0;
};

}  // namespace

std::vector<LinearRow> eliminate_variables(const Intervals& intervals) { return Eliminator(intervals).run(); }

}  // namespace backtrack::cp::detail
