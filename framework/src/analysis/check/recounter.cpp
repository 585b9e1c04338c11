#include "recounter.hpp"

#include <fmt/format.h>

#include <set>
#include <vector>

#include "analysis/render/wording.hpp"
#include "backtrack/detail/batches/solution_batch.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/detail/random.hpp"
#include "paths.hpp"

namespace backtrack::analysis::detail {

namespace {

class Recounter {
public:
    Recounter(const Erased& subject, const CheckOptions& options, CheckReport& report)
        : subject_(subject),
          report_(report),
          settings_(subject.goal_settings()),
          accelerators_(open_accelerators(settings_)),
          seconds_(options.time_limit.count()),
          nodes_left_(options.node_limit),
          random_(options.seed) {}

    void run() {
        for (int fruitless = 0; fruitless < most_fruitless_descents && can_go_on();) {
            const std::size_t known = tried_.size();
            descend();
            fruitless = tried_.size() == known ? fruitless + 1 : 0;
        }
        for (const auto& batch : accelerators_) {
            report_.notes.push_back(fmt::format("each recount was also compared with {}", batch->accelerator_name()));
        }
        if (too_slow_ != 0) {
            report_.notes.push_back(fmt::format("{} ran out of time", counted(too_slow_, "recount")));
        }
    }

private:
    /// In a row. After so many the tree has few solutions left, or few that chance can find.
    static constexpr int most_fruitless_descents = 100;

    /// Of the time, for one solution. Without a limit, the first large one would be the last.
    static constexpr double longest_share = 0.5;

    bool can_go_on() const {
        return !failed_ && nodes_left_ != 0 && clock_.seconds() < seconds_ && !subject_.cancelled();
    }

    /// By random moves that the constraints allow, until one fails. Pruners do not matter to a solution's multiplicity.
    void descend() {
        const std::unique_ptr<CheckNavigator> node = subject_.check_navigator(settings_);
        std::vector<std::size_t> path;
        while (can_go_on() && node->rule_on_state({}).allowed) {
            --nodes_left_;
            if (node->is_solution() && tried_.insert(path).second) {
                compare(*node, path);
            }
            std::vector<std::size_t> allowed;
            const std::size_t moves = path.size() < settings_.depth_limit ? node->list() : 0;
            for (std::size_t rank = 0; rank < moves; ++rank) {
                if (node->rule_on_move(rank, {}).allowed) {
                    allowed.push_back(rank);
                }
            }
            if (allowed.empty() || !node->enter(path.emplace_back(allowed[random_.below(allowed.size())]))) {
                return;
            }
        }
    }

    void compare(const CheckNavigator& node, const std::vector<std::size_t>& path) {
        const double deadline = std::min(seconds_, clock_.seconds() + longest_share * seconds_);
        const std::optional<Count> again =
            node.recount([&] { return clock_.seconds() > deadline || subject_.cancelled(); });
        if (!again) {
            ++too_slow_;
            return;
        }
        ++report_.recounts;
        report_.recounted += *again;
        const auto judge = [&](const std::string& part, Count claimed) {
            if (claimed != *again) {
                failed_ = true;
                report_.findings.push_back({Fault::wrong_multiplicity, part,
                                            fmt::format("it is {} at the end of this path, but the recount is {}",
                                                        to_string(claimed), to_string(*again)),
                                            captions_along(subject_.check_navigator(settings_), path)});
            }
        };
        judge("multiplicity", node.multiplicity());
        for (const auto& batch : accelerators_) {
            batch->clear();
            batch->add(node.erased_state());
            if (const auto counts = batch->count_on_accelerator([this] { return subject_.cancelled(); })) {
                judge("multiplicity on " + batch->accelerator_name(), counts->front());
            }
        }
    }

    const Erased& subject_;
    CheckReport& report_;
    Settings settings_;  ///< of the navigators
    backtrack::detail::SolutionBatches accelerators_;
    double seconds_;
    std::uint64_t nodes_left_;
    backtrack::detail::Stopwatch clock_;
    backtrack::detail::Random random_;
    std::set<std::vector<std::size_t>> tried_;
    std::uint64_t too_slow_ = 0;
    bool failed_ = false;
};

}  // namespace

void check_multiplicities(const Erased& subject, const CheckOptions& options, CheckReport& report) {
    Recounter(subject, options, report).run();
}

}  // namespace backtrack::analysis::detail
