#include "active_rows.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "cp/portfolio/tuning.hpp"

namespace backtrack::cp::detail {

ActiveRows::ActiveRows(const LinearProgram& program, Value sign)
    : values(program.columns.size()),
      program_(program),
      sign_(sign),
      places_(program.columns.size(), -1),
      ticks_of_step_(tuning::ticks_of_step + program.columns.size() / 8) {
    // Equations are always binding, and without the objective's own rows the first optimum would say nothing.
    std::vector<std::uint32_t> first;
    std::size_t terms = 0;
    for (std::uint32_t at = 0; at < program.rows.size(); ++at) {
        const Row& row = program.rows[at];
        terms += row.is_equation() ? row.terms.size() : 0;
        if ((row.is_equation() && terms <= tuning::first_active_terms) ||
            (program.objective && std::ranges::count(row.terms, *program.objective, &Row::Term::column) != 0)) {
            first.push_back(at);
        }
    }
    activate(first);
}

/// The simplex sees a column as a multiple of this, counted from its least value.
double ActiveRows::unit_of(ColumnIndex column) const {
    constexpr Value largest = 4096;  // beyond it, a step of 1 would be lost in the simplex's tolerance
    const Range bounds = program_.columns[column].bounds;
    return static_cast<double>(std::clamp<Value>(bounds.max - bounds.min, 1, largest));
}

/// The objective's bounds are wider than its own, or the simplex would stop at them with nothing to say.
Simplex::Interval ActiveRows::scaled(ColumnIndex column, Range bounds) const {
    const Range root = program_.columns[column].bounds;
    const double unit = unit_of(column);
    if (column == program_.objective) {
        const double span = static_cast<double>(root.max - root.min) / unit;
        return {-tuning::objective_margin * span, (1 + tuning::objective_margin) * span};
    }
    return {static_cast<double>(bounds.min - root.min) / unit, static_cast<double>(bounds.max - root.min) / unit};
}

std::uint64_t ActiveRows::ticks_of_change() const {
    return tuning::ticks_of_active_row * (rows_.size() + columns_.size()) + 3 * term_count_;
}

void ActiveRows::activate(const std::vector<std::uint32_t>& rows) {
    constexpr double least_entry = 1e-9;
    states_.resize(program_.rows.size());
    std::vector<Simplex::Interval> new_bounds;
    std::vector<double> costs;
    Simplex::Rows added;
    for (const std::uint32_t at : rows) {
        const Row& row = program_.rows[at];
        double scale = 0;
        Value at_least_values = 0;
        for (const auto [column, coefficient] : row.terms) {
            scale = std::max(scale, std::abs(static_cast<double>(coefficient)) * unit_of(column));
            at_least_values += coefficient * program_.columns[column].bounds.min;
            if (places_[column] < 0) {
                places_[column] = static_cast<int>(columns_.size());
                columns_.push_back(column);
                new_bounds.push_back(scaled(column, bounds_.emplace_back(program_.columns[column].bounds)));
                costs.push_back(column == program_.objective ? static_cast<double>(sign_) * unit_of(column) : 0);
            }
        }
        for (const auto [column, coefficient] : row.terms) {
            if (const double entry = static_cast<double>(coefficient) * unit_of(column) / scale;
                std::abs(entry) > least_entry) {
                added.columns.push_back(places_[column]);
                added.entries.push_back(entry);
            }
        }
        added.starts.push_back(static_cast<int>(added.entries.size()));
        added.bounds.push_back({static_cast<double>(row.bounds.min - at_least_values) / scale,
                                static_cast<double>(row.bounds.max - at_least_values) / scale});
        states_[at] = {scale, solves_};
        rows_.push_back(at);
        term_count_ += row.terms.size();
    }
    if (!costs.empty()) {
        simplex_->add_columns(new_bounds, costs);
    }
    if (!rows.empty()) {
        simplex_->add_rows(added);
        ticks += ticks_of_change();
        is_solved_ = false;
    }
}

bool ActiveRows::read_bounds(const Store& store) {
    for (std::size_t place = 0; place < columns_.size(); ++place) {
        const ColumnIndex column = columns_[place];
        const Range now = program_.columns[column].bounds_in(store);
        if (const Range was = std::exchange(bounds_[place], now); was != now && column == program_.objective) {
            // The same optimum says more under a tighter limit.
            is_solved_ = is_solved_ && (sign_ > 0 ? now.max == was.max : now.min == was.min);
        } else if (was != now) {
            simplex_->set_bounds(static_cast<int>(place), scaled(column, now));
            is_solved_ = is_solved_ && now.min >= was.min && now.max <= was.max &&
                         values[column] > static_cast<double>(now.min) - rounding_noise &&
                         values[column] < static_cast<double>(now.max) + rounding_noise;
        }
    }
    ticks += columns_.size() / 2;
    return is_solved_;
}

/// A little beyond the objective's limit, so that the sum which shows it has something to spare.
double ActiveRows::cutoff() const {
    const int place = program_.objective ? places_[*program_.objective] : -1;
    if (place < 0) {
        return std::numeric_limits<double>::max();
    }
    const Value least = program_.columns[*program_.objective].bounds.min;
    const Range now = bounds_[place];
    return static_cast<double>(sign_ > 0 ? now.max - least : least - now.min) + 0.5 +
           tuning::beyond_cutoff * static_cast<double>(now.max - now.min);
}

Simplex::End ActiveRows::solve(std::uint64_t most_ticks) {
    if (rows_.empty()) {
        is_solved_ = true;
        return Simplex::End::optimal;
    }
    constexpr std::uint64_t least_steps = 20;
    const auto most_steps = static_cast<int>(least_steps + most_ticks / ticks_of_step_);
    const Simplex::End end = simplex_->solve(most_steps, cutoff());
    is_solved_ = end == Simplex::End::optimal;
    is_stuck_ = simplex_->steps() < most_steps;
    ++solves_;
    const std::span<const double> duals = simplex_->duals();
    std::size_t priced_terms = 0;
    std::size_t longest_row = 0;
    for (std::size_t place = 0; place < rows_.size(); ++place) {
        if (simplex_->is_binding(static_cast<int>(place))) {
            states_[rows_[place]].last_binding = solves_;
            longest_row = std::max(longest_row, program_.rows[rows_[place]].terms.size());
            priced_terms += duals[place] != 0 ? 4 + program_.rows[rows_[place]].terms.size() : 1;
        }
    }
    // These fit the measured times of two dozen programs, mostly within a factor of 1.5.
    ticks_of_step_ =
        tuning::ticks_of_step + longest_row + (rows_.size() + simplex_->size_of_factors() + priced_terms) / 3;
    ticks += tuning::ticks_of_active_row * rows_.size() + columns_.size() + ticks_of_step_ * (1 + simplex_->steps());
    const std::span<const double> found = simplex_->values();
    for (std::size_t place = 0; place < columns_.size() && is_solved_; ++place) {
        const ColumnIndex column = columns_[place];
        values[column] = static_cast<double>(program_.columns[column].bounds.min) + found[place] * unit_of(column);
    }
    return end;
}

double ActiveRows::distance_from(const Row& row) const {
    double total = 0;
    for (const auto [column, coefficient] : row.terms) {
        total += static_cast<double>(coefficient) * values[column];
    }
    const double excess =
        std::max(total - static_cast<double>(row.bounds.max), static_cast<double>(row.bounds.min) - total);
    if (excess <= rounding_noise) {
        return 0;
    }
    double squares = 0;
    for (const auto [column, coefficient] : row.terms) {
        const double entry = static_cast<double>(coefficient) * unit_of(column);
        squares += entry * entry;
    }
    return excess / std::sqrt(squares);
}

bool ActiveRows::add_broken_rows(const Store& store) {
    constexpr double least_distance = 1e-6;
    for (ColumnIndex column = 0; column < places_.size(); ++column) {
        if (places_[column] < 0) {
            values[column] = static_cast<double>(program_.columns[column].bounds_in(store).min);
        }
    }
    states_.resize(program_.rows.size());
    std::vector<std::pair<double, std::uint32_t>> broken;
    for (std::uint32_t at = 0; at < program_.rows.size(); ++at) {
        if (const double distance = states_[at].scale == 0 ? distance_from(program_.rows[at]) : 0;
            distance > least_distance) {
            broken.emplace_back(-distance, at);
        }
    }
    ticks += places_.size() / 4 + program_.rows.size() / 2 + (program_.term_count - term_count_) / 4;
    const std::size_t count = std::min(broken.size(), tuning::least_rows_added + rows_.size() / 2);
    std::ranges::partial_sort(broken, broken.begin() + static_cast<std::ptrdiff_t>(count));
    std::vector<std::uint32_t> rows(count);
    std::ranges::transform(std::span(broken).first(count), rows.begin(), [](auto each) { return each.second; });
    activate(rows);
    return count != 0;
}

void ActiveRows::remove_idle_rows(std::uint64_t solves) {
    const auto is_idle = [&](std::uint32_t row) {
        return solves_ - states_[row].last_binding > solves && !program_.rows[row].is_equation();
    };
    constexpr std::size_t one_in_so_many = 8;  // fewer are not worth a change
    const auto count = static_cast<std::size_t>(std::ranges::count_if(rows_, is_idle));
    if (count * one_in_so_many <= rows_.size() || count == rows_.size()) {
        return;
    }
    std::vector<int> places;
    for (std::size_t place = 0; place < rows_.size(); ++place) {
        if (is_idle(rows_[place])) {
            places.push_back(static_cast<int>(place));
            states_[rows_[place]].scale = 0;
            term_count_ -= program_.rows[rows_[place]].terms.size();
        }
    }
    std::erase_if(rows_, is_idle);
    simplex_->remove_rows(places);
    ticks += ticks_of_change();
    is_solved_ = false;
}

std::vector<std::uint32_t> ActiveRows::binding_rows() const {
    std::vector<std::uint32_t> found;
    std::ranges::copy_if(rows_, std::back_inserter(found), [&](std::uint32_t row) {
        return states_[row].last_binding == solves_ || program_.rows[row].is_equation();
    });
    return found;
}

Multiples ActiveRows::unscaled(std::span<const double> by_place, double sign) const {
    constexpr double least_multiple = 1e-11;
    Multiples multiples;
    for (std::size_t place = 0; place < by_place.size(); ++place) {
        if (std::abs(by_place[place]) > least_multiple) {
            multiples.push_back({rows_[place], sign * by_place[place] / states_[rows_[place]].scale});
        }
    }
    return multiples;
}

Multiples ActiveRows::bounding_multiples() const {
    return rows_.empty() ? Multiples() : unscaled(simplex_->duals(), -1);
}

Multiples ActiveRows::contradicting_multiples() const { return unscaled(simplex_->proof_of_infeasibility(), 1); }

std::vector<Multiples> ActiveRows::isolating_multiples(std::size_t most) {
    constexpr double least_fraction = 0.02;
    const std::vector<int> basis = rows_.empty() ? std::vector<int>() : simplex_->basis();
    std::vector<std::pair<double, int>> places;
    for (int place = 0; place < std::ssize(basis); ++place) {
        if (basis[place] < std::ssize(columns_) && fraction_of(values[columns_[basis[place]]]) > least_fraction) {
            const ColumnIndex column = columns_[basis[place]];
            places.emplace_back(-fraction_of(values[column]) / unit_of(column), place);
        }
    }
    std::ranges::sort(places);
    std::vector<Multiples> found;
    for (const auto& [fraction, place] : std::span(places).first(std::min(most, places.size()))) {
        found.push_back(unscaled(simplex_->isolating_multiples(place), 1));
        ticks += rows_.size();
    }
    return found;
}

}  // namespace backtrack::cp::detail
