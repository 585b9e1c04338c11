#pragma once

// Probing: at the root, a variable's values are split in two, and each half is tried. A half that fails is lost, and
// what follows from both halves holds.

#include <vector>

#include "learner.hpp"

namespace backtrack::cp::detail {

class Prober {
public:
    /// It probes the first `variables` of a store.
    explicit Prober(std::size_t variables) : end_(static_cast<Index>(variables)) {}

    /// Goes on until the learner's ticks reach `until`, or it has been through all variables. It ends at the root.
    void run(Learner& learner, std::uint64_t until);

    bool is_done() const { return next_ == end_; }

    std::uint64_t ticks = 0;

private:
    void probe(Learner& learner, const Atom& half, std::uint64_t until);

    Index next_ = 1;
    Index end_;
};

}  // namespace backtrack::cp::detail
