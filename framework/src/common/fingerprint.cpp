#include "fingerprint.hpp"

#include <bit>

#include "backtrack/detail/hooks/tree_probe.hpp"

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
    for (std::size_t part = 0; part < round.labels.size(); ++part) {
        if ((is_pruner(round.labels[part].role) && settings.is_on(part)) || settings.ordering == part) {
            digest.add(round.labels[part].name);
        }
    }
    const std::optional<double> to_beat = round.goal.cost_to_beat();
    digest.add({static_cast<std::uint64_t>(round.goal.goal_kind()), settings.depth_limit, settings.discrepancy_limit,
                std::uint64_t{settings.representatives}, std::uint64_t{settings.seed.has_value()},
                settings.seed.value_or(0), std::uint64_t{to_beat.has_value()},
                std::bit_cast<std::uint64_t>(to_beat.value_or(0))});

    TreeProbe scout(round.goal);
    Random random(0);
    Path path;
    int paths = 0;
    for (std::uint64_t effort = 0; paths < most_paths && effort < most_effort; ++effort) {
        const std::vector<std::uint64_t> ranks = scout.children(path, Bounded::no).ranks;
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
