#pragma once

#include <memory>
#include <span>
#include <vector>

#include "backtrack/problems/exact_cover/matrix.hpp"

namespace backtrack::exact_cover::detail {

/// What is left of a matrix after some options were chosen: the uncovered items, and the options that still fit.
///
/// One call does the whole work of a step, so its being virtual costs little, and one walk serves every storage.
class Remainder {
public:
    virtual ~Remainder() = default;

    /// `option` must fit, and have a primary item. The `passed` options were tried before it at this node, and no
    /// longer fit; they need be given only if there are multiplicities.
    virtual void choose(int option, std::span<const int> passed) = 0;

    /// `option` must be the last that was chosen.
    virtual void take_back(int option) = 0;

    /// Appends, in rising order, the options that can be the next to hold the first uncovered primary item that has the
    /// fewest such. There must be such an item unless there are multiplicities; then it appends all options that fit.
    virtual void branch(std::vector<int>& moves) = 0;

    /// Only with multiplicities: the primary items that need more options.
    int uncovered_count() const { return uncovered_count_; }

protected:
    /// How many more options an item needs, and how many more it can take.
    struct Demand {
        int need;
        int room;
    };

    explicit Remainder(const Matrix& matrix) {
        for (int item = 0; matrix.has_multiplicities() && item < matrix.item_count(); ++item) {
            const auto [least, most] = matrix.multiplicity(item);
            demands_.push_back({least, most});
            uncovered_count_ += least > 0 ? 1 : 0;
        }
    }

    // Only with multiplicities.
    const Demand& demand(int item) const { return demands_[item]; }

    void hold(int item) {
        uncovered_count_ -= demands_[item].need-- == 1 ? 1 : 0;
        --demands_[item].room;
    }

    void release(int item) {
        uncovered_count_ += ++demands_[item].need == 1 ? 1 : 0;
        ++demands_[item].room;
    }

private:
    std::vector<Demand> demands_;
    int uncovered_count_ = 0;
};

// The matrix must outlive the result.
std::unique_ptr<Remainder> make_bitsets(const Matrix& matrix);
std::unique_ptr<Remainder> make_sparse_sets(const Matrix& matrix);

}  // namespace backtrack::exact_cover::detail
