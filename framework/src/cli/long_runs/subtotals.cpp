#include "subtotals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "backtrack/cli/errors.hpp"
#include "checkpoint/checkpoint_hook.hpp"
#include "common/csv_field.hpp"

namespace backtrack::cli::detail {

std::string subtotals_as_csv(const std::vector<std::filesystem::path>& files) {
    (void)backtrack::detail::merge_shards(files);
    std::vector<std::string> rows(files.size());
    for (const std::filesystem::path& file : files) {
        const backtrack::detail::CheckpointData data = backtrack::detail::read_checkpoint(file);
        const Shard shard = data.shard.value_or(Shard{});
        for (std::size_t search = 0; search < data.rounds.size(); ++search) {
            const backtrack::detail::SavedRound& round = data.rounds[search];
            const backtrack::detail::Counters& counters = round.snapshot.counters;
            const char* const fault = round.goal_kind != backtrack::detail::GoalKind::count &&
                                              round.goal_kind != backtrack::detail::GoalKind::list
                                          ? "is not of a count"
                                      : !round.finished()           ? "stopped at --max-solutions"
                                      : !counters.knows_solutions() ? "has a count that passed 128 bits"
                                                                    : nullptr;
            if (fault != nullptr) {
                throw UsageError(
                    fmt::format("--format csv lists the shards' counts, and '{}' {}", file.string(), fault));
            }
            rows.at(shard.index) += fmt::format("{},{},{},{},{},{}\n", shard.index, shard.count, search,
                                                to_string(counters.exact_solutions()), counters.nodes,
                                                backtrack::detail::csv_field(file.string()));
        }
    }
    return fmt::format("shard,shards,search,count,nodes,file\n{}", fmt::join(rows, ""));
}

}  // namespace backtrack::cli::detail
