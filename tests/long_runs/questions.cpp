#include "long_runs/questions.hpp"

#include <unistd.h>

#include <sstream>

namespace test {

using namespace backtrack;

namespace {

int cost(const Node& node) { return node.depth + node.roll(7, 4); }

std::string text_of(Count count) { return to_string(count); }

std::string text_of(const std::optional<Solution<Node, int>>& found) {
    std::string text = found ? "at " + std::to_string(found->state.id) + " by" : "none";
    for (const int move : found ? found->moves : Moves{}) {
        text += ' ' + std::to_string(move);
    }
    return text;
}

template <class C>
std::string text_of(const Optimum<Solution<Node, int>, C>& best) {
    return text_of(best.solution) + (best.cost ? " costs " + std::to_string(*best.cost) : "");
}

template <class T>
Reply reply(const Outcome<T>& outcome, bool with_statistics) {
    std::ostringstream text;
    text << text_of(outcome.so_far());
    if (const Statistics& statistics = outcome.statistics(); with_statistics) {
        text << "; nodes " << statistics.nodes << ", by depth";
        for (const std::uint64_t nodes : statistics.nodes_per_depth) {
            text << ' ' << nodes;
        }
        for (const auto& [pruner, cuts] : statistics.cuts) {
            text << ", " << pruner << ' ' << cuts;
        }
    }
    return {outcome.status(), text.str()};
}

/// Whether the bound cuts every path before it reaches the depth limit depends on when the best cost became known.
template <class T>
Reply optimum_reply(const Outcome<T>& outcome, const Trial& trial) {
    Reply result = reply(outcome, false);
    if (result.status == Status::depth_limit && trial.depth_limit != no_limit) {
        result.status = Status::complete;
    }
    return result;
}

}  // namespace

Reply ask(const Trial& trial, Question question, const Setup& setup) {
    const auto hopeless = [maximizes = question == Question::maximize](const Node& node, const Bounds& bounds) {
        return !bounds.can_improve(maximizes ? -node.depth : node.depth);
    };
    auto search = detail::Access::adaptable(
        trial.configure(with_rules(CopiedWithIota{{trial.tree}})).prune_state_if(hopeless).stop_when(setup.stop));
    if (setup.checkpoint) {
        search = search.checkpoint(*setup.checkpoint);
    }
    if (setup.link) {
        detail::Access::settings(search).hooks.cluster = setup.link;
    }
    const auto signed_cost = [sign = question == Question::maximize ? -1 : 1](const Node& node) {
        return sign * cost(node);
    };
    const bool exact = trial.node_limit == no_limit;
    switch (question) {
        case Question::count:
            return reply(search.count(), exact);
        case Question::first:
            return reply(search.first(), exact);
        case Question::minimize:
            return optimum_reply(search.minimize(signed_cost), trial);
        case Question::maximize:
            return optimum_reply(search.maximize(signed_cost), trial);
        case Question::shortest:
            return reply(search.shortest(), exact);
        case Question::restarts:
            return reply(search.first_by_restarts({.seed = 3, .first_budget = 2}), false);
        default:
            return reply(search.first_by_discrepancies(), exact);
    }
}

Trial open_ended(std::uint64_t seed) {
    Trial trial(seed);
    trial.node_limit = trial.solution_limit = no_limit;
    // With common solutions, the first would be found before there is anything to save.
    trial.tree.solution_odds *= seed % 3 == 0 ? 1 : 6;
    return trial;
}

Folder::Folder() {
    // Syncing is slow on a disk, and these tests do it thousands of times.
    const std::filesystem::path memory = "/dev/shm";
    path_ = (::access(memory.c_str(), W_OK) == 0 ? memory : std::filesystem::temp_directory_path()) /
            ("backtrack-folder-" + std::to_string(::getpid()));
    std::filesystem::remove_all(path_);
    std::filesystem::create_directory(path_);
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace test
