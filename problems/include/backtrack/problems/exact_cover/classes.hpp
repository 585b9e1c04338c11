#pragma once

// Exact covers up to permutations of the items.

#include <memory>
#include <string_view>
#include <vector>

#include "backtrack/problems/exact_cover/covering.hpp"
#include "backtrack/search.hpp"

namespace backtrack::exact_cover {

/// For each item, the item that takes its place.
using ItemPermutation = std::vector<int>;

/// Reads cycles of names with bars between them: in "a b c | d e", `a` becomes `b`, `b` becomes `c`, `c` becomes `a`,
/// and `d` and `e` change places. Throws std::invalid_argument for an item that is unknown or comes twice.
ItemPermutation read_cycles(const Matrix& matrix, std::string_view cycles);

/// A group of symmetries of a matrix, as it acts on the options. Colours stay as they are.
class Symmetries {
public:
    /// Throws std::invalid_argument, with an option that shows it, for a generator that is no symmetry.
    Symmetries(const Matrix& matrix, const std::vector<ItemPermutation>& generators);

    /// An item that some generators leave in place, so that only some of its options need be tried; or else -1.
    int fixed_item() const { return fixed_item_; }

    /// Whether the option holds that item, and those generators can turn it into an earlier one.
    bool is_redundant(int option) const { return is_redundant_[option]; }

    /// For `Search::up_to`. The option of the fixed item comes first.
    std::vector<int> form(const Covering::State& solution) const { return arranged(Covering::options(solution)); }
    std::vector<int> image(std::size_t generator, std::vector<int> form) const;

private:
    std::vector<int> arranged(std::vector<int> options) const;
    void choose_fixed_item(const Matrix& matrix, const std::vector<ItemPermutation>& generators);

    std::vector<std::vector<int>> images_;  ///< for each generator, of each option
    int fixed_item_ = -1;
    std::vector<bool> holds_fixed_item_;
    std::vector<bool> is_redundant_;
};

/// The search for one solution of each class under the group that `generators` make, with the pruner `least-of-class`.
inline auto up_to(const Covering& covering, const std::vector<ItemPermutation>& generators) {
    const auto group = std::make_shared<const Symmetries>(covering.matrix(), generators);
    std::vector<std::function<std::vector<int>(const std::vector<int>&)>> images;
    images.reserve(generators.size());
    for (std::size_t generator = 0; generator < generators.size(); ++generator) {
        images.emplace_back([=](const std::vector<int>& form) { return group->image(generator, form); });
    }
    return search(group->fixed_item() < 0 ? covering : covering.starting_at(group->fixed_item()))
        .up_to([group](const Covering::State& solution) { return group->form(solution); }, images)
        .prune_move_if("least-of-class",
                       [group](const Covering::State&, int option) { return group->is_redundant(option); });
}

}  // namespace backtrack::exact_cover
