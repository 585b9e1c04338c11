#pragma once

// One thread's share of a portfolio. It gives turns to its parts in proportion to their weights, and raises the weight
// of a part that finds solutions. Effort is counted in ticks and never in seconds, so a run can be repeated.

#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "turns.hpp"
#include "walker.hpp"

namespace backtrack::cp::detail {

/// What a checkpoint keeps of a search, besides the best solution and the bound. It may be dropped.
struct Experience {
    std::uint64_t runs = 0;      ///< that came before, so that this one makes other choices
    std::uint64_t ticks = 0;     ///< that they took
    std::vector<Move> position;  ///< of the walk
    std::uint64_t network_digest = 0;
    Nogoods nogoods;  ///< about the network for learning that has this digest
};

class Searcher {
public:
    /// It is the one with `number`, from 0, among `count`. `brief` and `earlier` must outlive it.
    Searcher(const Brief& brief, const Experience& earlier, unsigned number, unsigned count);

    /// Works for about `ticks`, enters at most `most_nodes`, and updates `findings`. Throws GaveUp.
    void run(std::uint64_t ticks, std::uint64_t most_nodes);

    /// Adds what it knows.
    void remember(Experience& experience) const;

    std::uint64_t nodes() const;
    std::uint64_t restarts() const;
    std::uint64_t relaxation_failures() const { return turns_ ? turns_->relaxation_failures() : 0; }
    void add_failures_to(std::vector<std::uint64_t>& by_group);

    /// The clauses that it has learnt since they were last taken, if it is one of several.
    Nogoods take_news() { return turns_ ? std::exchange(turns_->learner.news, {}) : Nogoods(); }

    Findings findings;
    Nogoods received;  ///< from other searchers; they are added when it is next at the root

private:
    struct Share {
        double weight = 0;
        double pass = 0;     ///< its ticks, each divided by its weight at the time; the least goes next
        double success = 0;  ///< how many solutions it has found lately
    };

    Share& share(Part part) { return shares_[static_cast<std::size_t>(part)]; }
    void set_weights(unsigned count);
    double weight_of(Part part);
    Part choose_part();
    void begin_turn();
    std::uint64_t ticks() const;

    const Brief& brief_;
    const Experience& earlier_;
    unsigned number_;
    bool is_alone_;
    std::uint64_t seed_;
    std::array<Share, part_count> shares_{};
    std::optional<LearningTurns> turns_;
    std::array<std::optional<Walker>, 2> walkers_;  ///< of `Part::walk` and the next
    std::optional<Part> part_;                      ///< whose turn it is
    std::uint64_t end_of_walk_ = 0;                 ///< the walker's ticks at which its turn is over
    double pass_ = 0;                               ///< of the last turn
};

}  // namespace backtrack::cp::detail
