#include "fingerprint.hpp"

#include <bit>

#include <map>

#include "backtrack/detail/self_checks/history.hpp"
#include "tree_reader.hpp"

namespace backtrack::detail {

namespace {

// Saved files depend on these. They are small, since a node may be slow and no limit is looked at meanwhile.
constexpr int most_paths = 8;
constexpr std::size_t longest_path = 24;
constexpr std::uint64_t most_effort = 1024;  ///< nodes and their moves

}  // namespace

std::uint64_t fingerprint(const Round& round) {
    const Settings& settings = round.settings;
    Digest digest;
    for (std::size_t rule = 0; rule < round.labels.size(); ++rule) {
        // A table changes neither the tree nor what an interval holds, so a run may go on with it or without it.
        const Label& label = round.labels[rule];
        if ((is_pruner(label.role) && !is_table(label.role) && settings.is_on(rule)) || settings.ordering == rule) {
            digest.add(label.name);
        }
    }
    const CostValue to_beat = round.cost_to_beat.value_or(0);
    digest.add({static_cast<std::uint64_t>(round.goal.kind()), settings.depth_limit, settings.discrepancy_limit,
                std::uint64_t{settings.representatives}, std::uint64_t{settings.seed.has_value()},
                settings.seed.value_or(0), std::uint64_t{round.cost_to_beat.has_value()},
                std::bit_cast<std::uint64_t>(to_beat.as<double>())});
    for (std::size_t part = 1; part < to_beat.size; ++part) {
        digest.add(std::bit_cast<std::uint64_t>(static_cast<double>(to_beat.parts.at(part))));
    }
    for (const std::uint64_t parameter : round.parameters) {
        digest.add(parameter);
    }

    TreeReader tree(round);
    std::map<Path, Verdicts> seen;
    Random random(0);
    Path path;
    int paths = 0;
    for (std::uint64_t effort = 0; paths < most_paths && effort < most_effort; ++effort) {
        const Children children = tree.children(path);
        const std::vector<std::uint64_t>& ranks = children.ranks;
        const Verdicts verdicts{ranks, children.cuts};
        seen.try_emplace(path, verdicts).first->second.require_same(verdicts, round.labels);
        digest.add(ranks);
        if (ranks.empty() || path.size() == longest_path) {
            path.clear();
            ++paths;
        } else {
            path.push_back(ranks[random.below(ranks.size())]);
            effort += ranks.back();
        }
    }
    return digest.value();
}

}  // namespace backtrack::detail
