#include "backtrack/problems/exact_cover/covering.hpp"

#include <ranges>
#include <stdexcept>
#include <utility>

#include "remainder.hpp"

namespace backtrack::exact_cover {

Covering::State::State() = default;
Covering::State::State(const State& other) : levels_(other.levels_) {
    if (!levels_.empty()) {
        const auto moves = std::span(other.moves_).subspan(std::exchange(levels_.back().first_move, 0));
        moves_.assign(moves.begin(), moves.end());
    }
}
Covering::State::State(State&& other) noexcept = default;
Covering::State& Covering::State::operator=(const State& other) { return *this = State(other); }
Covering::State& Covering::State::operator=(State&& other) noexcept = default;
Covering::State::~State() = default;

Covering::Covering(Matrix matrix, Storage storage)
    : Covering(std::make_shared<const Matrix>(std::move(matrix)), storage) {}

Covering::Covering(std::shared_ptr<const Matrix> matrix, Storage storage)
    : matrix_(std::move(matrix)), storage_(storage) {
    if (storage == Storage::automatic) {
        storage_ = suits_bitsets(*matrix_) ? Storage::bitsets : Storage::sparse_sets;
    } else if (storage == Storage::bitsets && !fits_bitsets(*matrix_)) {
        throw std::invalid_argument("the matrix is too large for bitsets");
    }
    for (int item = 0; item < matrix_->item_count(); ++item) {
        primary_count_ += matrix_->multiplicity(item).least > 0 ? 1 : 0;
    }
    primaries_of_.resize(matrix_->option_count());
    for (int option = 0; option < matrix_->option_count(); ++option) {
        for (const Entry& entry : matrix_->entries(option)) {
            primaries_of_[option] += matrix_->is_primary(entry.item) ? 1 : 0;
        }
    }
    if (matrix_->has_costs()) {
        share_costs();
    }
}

/// Each item first takes an even share, and then whatever its options still leave.
void Covering::share_costs() {
    excesses_.resize(matrix_->option_count());
    std::vector<std::vector<int>> holders(matrix_->item_count());
    for (int option = 0; option < matrix_->option_count(); ++option) {
        excesses_[option] = matrix_->cost(option);
        for (const Entry& entry : matrix_->entries(option)) {
            if (matrix_->multiplicity(entry.item).least > 0) {
                holders[entry.item].push_back(option);
            }
        }
    }
    for (const bool is_even : {true, false}) {
        const auto offer = [&](int option) {
            return is_even ? matrix_->cost(option) / primaries_of_[option] : excesses_[option];
        };
        for (int item = 0; item < matrix_->item_count(); ++item) {
            const int least = matrix_->multiplicity(item).least;
            if (least > 0 && least <= std::ssize(holders[item])) {
                const std::int64_t share = std::ranges::min(holders[item] | std::views::transform(offer));
                root_bound_ += share * least;
                for (const int option : holders[item]) {
                    excesses_[option] -= share;
                }
            }
        }
    }
}

Covering Covering::starting_at(int item) const {
    if (item < 0 || item >= matrix_->item_count() || matrix_->multiplicity(item) != Multiplicity()) {
        throw std::invalid_argument("the first item must be a primary one that is held once");
    }
    Covering other = *this;
    other.first_item_ = item;
    return other;
}

std::vector<int> Covering::options(const State& state) {
    std::vector<int> chosen;
    chosen.reserve(state.levels_.size());
    for (const State::Level& level : std::span(state.levels_).subspan(1)) {
        chosen.push_back(level.option);
    }
    return chosen;
}

Covering::State Covering::root() const {
    State state;
    state.remainder_ =
        storage_ == Storage::bitsets ? detail::make_bitsets(*matrix_) : detail::make_sparse_sets(*matrix_);
    add_level(state, -1, primary_count_);
    state.levels_.back().bound = root_bound_;
    if (first_item_ >= 0) {
        state.moves_.clear();
        for (int option = 0; option < matrix_->option_count(); ++option) {
            if (std::ranges::count(matrix_->entries(option), first_item_, &Entry::item) != 0) {
                state.moves_.push_back(option);
            }
        }
    }
    return state;
}

void Covering::apply(State& state, int option) const {
    if (!state.remainder_) [[unlikely]] {
        rebuild(state);
    }
    int uncovered = state.levels_.back().uncovered - primaries_of_[option];
    if (matrix_->has_multiplicities()) {
        const auto moves = std::span(state.moves_).subspan(state.levels_.back().first_move);
        state.remainder_->choose(option, {moves.begin(), std::ranges::find(moves, option)});
        uncovered = state.remainder_->uncovered_count();
    } else if (uncovered != 0) {
        // A choice takes time for every option that it rules out, which the last choice of a solution is spared.
        state.remainder_->choose(option, {});
    }
    add_level(state, option, uncovered);
}

void Covering::undo(State& state, int option) const {
    if (!state.remainder_) [[unlikely]] {
        rebuild(state);
    }
    if (!is_solution(state) || matrix_->has_multiplicities()) {
        state.remainder_->take_back(option);
    }
    state.moves_.resize(state.levels_.back().first_move);
    state.levels_.pop_back();
}

/// Gives a copy what it left behind, by making its moves again.
void Covering::rebuild(State& state) const {
    State whole = root();
    for (const State::Level& level : std::span(state.levels_).subspan(1)) {
        apply(whole, level.option);
    }
    state = std::move(whole);
}

void Covering::add_level(State& state, int option, int uncovered) const {
    State::Level& level = state.levels_.emplace_back();
    level.option = option;
    level.first_move = state.moves_.size();
    level.uncovered = uncovered;
    if (!excesses_.empty() && option >= 0) {
        const State::Level& parent = state.levels_[state.levels_.size() - 2];
        level.cost = parent.cost + matrix_->cost(option);
        level.bound = parent.bound + excesses_[option];
    }
    if (uncovered != 0) {
        state.remainder_->branch(state.moves_);
    } else if (matrix_->has_multiplicities()) {
        state.remainder_->branch(state.moves_);
        const auto idle = std::ranges::remove(std::span(state.moves_).subspan(level.first_move), 0,
                                              [&](int each) { return primaries_of_[each]; });
        state.moves_.resize(state.moves_.size() - idle.size());
    }
}

}  // namespace backtrack::exact_cover
