// Leaves out ever smaller shares of the named constraints, and keeps whatever is left if that still has no solution.

#include "backtrack/cp/explain.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "backtrack/detail/goals/series.hpp"
#include "cp/portfolio/portfolio.hpp"
#include "cp/search/plan.hpp"

namespace backtrack::cp::detail {

namespace {

using backtrack::detail::Settings;
using backtrack::detail::unlimited;

class ConflictSearch {
public:
    ConflictSearch(const Plan& plan, const Settings& settings, const ExplainOptions& options)
        : plan_(plan), settings_(settings), name_of_primitive_(plan.model().primitives.size(), unnamed) {
        const ModelData& model = plan.model();
        std::map<std::string, std::uint32_t> places;
        for (std::size_t at = 0; at < model.posts.size(); ++at) {
            const Post& post = model.posts[at];
            std::string name = options.name_of ? options.name_of(at) : model.group_names[post.group];
            if (!name.empty()) {
                const auto [place, is_new] = places.try_emplace(name, static_cast<std::uint32_t>(names_.size()));
                if (is_new) {
                    names_.push_back(std::move(name));
                }
                std::fill(name_of_primitive_.begin() + post.first, name_of_primitive_.begin() + post.end,
                          place->second);
            }
        }
        roles_.assign(names_.size(), Role::undecided);
    }

    Outcome<std::optional<Conflict>> run() {
        if (const Solved whole = solve(unlimited); !whole.complete() || whole.so_far().solution) {
            return series_.outcome<std::optional<Conflict>>(std::nullopt, whole.status());
        }
        // Fewer constraints may be far harder to refute, so such a trial is put off until the easy ones are done.
        constexpr std::uint64_t least_nodes = 2000;
        std::uint64_t nodes = least_nodes + 2 * series_.total().nodes;
        for (std::size_t share = names_.size() / 2; !stop_ && has(Role::undecided); share /= 2) {
            leave_out_in_shares(std::max<std::size_t>(share, 1), nodes);
            nodes = share > 1 ? nodes : std::min(nodes, unlimited / 4) * 4;
        }
        Conflict conflict;
        for (std::size_t name = 0; name < names_.size(); ++name) {
            if (roles_[name] != Role::left_out) {
                conflict.push_back(names_[name]);
            }
        }
        return series_.outcome(std::optional(std::move(conflict)),
                               stop_.value_or(has(Role::undecidable) ? Status::truncated : Status::complete));
    }

private:
    static constexpr std::uint32_t unnamed = ~std::uint32_t{0};

    enum class Role : std::uint8_t {
        undecided,
        left_out,
        needed,
        undecidable,  ///< without it a variable has no bounds, and no solution has been found or ruled out
    };

    bool has(Role role) const { return std::ranges::find(roles_, role) != roles_.end(); }

    /// The model without the names that are left out.
    Solved solve(std::uint64_t most_nodes) {
        const ModelData& whole = plan_.model();
        auto part = std::make_shared<ModelData>(ModelData{
            .variables = whole.variables, .group_names = whole.group_names, .hints = whole.hints, .tag = whole.tag});
        for (std::size_t at = 0; at < whole.primitives.size(); ++at) {
            if (name_of_primitive_[at] == unnamed || roles_[name_of_primitive_[at]] != Role::left_out) {
                part->primitives.push_back(whole.primitives[at]);
            }
        }
        Settings settings = series_.remaining(settings_);
        const bool is_own_limit = most_nodes < settings.node_limit;
        settings.node_limit = std::min(settings.node_limit, most_nodes);
        Recipe recipe{std::move(part), plan_.recipe().phases, plan_.recipe().seed, true};
        Solved solved =
            solve_by_learning(TreeAccess::make({std::make_shared<const Branching>(std::move(recipe))}), settings, {});
        series_.add(solved.statistics());
        if (!solved.complete() && solved.status() != Status::truncated &&
            (solved.status() != Status::node_limit || !is_own_limit)) {
            stop_ = solved.status();
        }
        return solved;
    }

    void leave_out_in_shares(std::size_t share, std::uint64_t most_nodes) {
        for (std::size_t next = 0; next < roles_.size() && !stop_;) {
            std::vector<std::size_t> tried;
            for (; next < roles_.size() && tried.size() < share; ++next) {
                if (roles_[next] == Role::undecided) {
                    roles_[tried.emplace_back(next)] = Role::left_out;
                }
            }
            if (tried.empty()) {
                return;
            }
            const Solved rest = solve(most_nodes);
            const bool has_solution = rest.so_far().solution.has_value();
            const Role role = rest.complete() && !has_solution     ? Role::left_out
                              : tried.size() > 1                   ? Role::undecided
                              : has_solution                       ? Role::needed
                              : rest.status() == Status::truncated ? Role::undecidable
                                                                   : Role::undecided;
            std::ranges::for_each(tried, [&](std::size_t name) { roles_[name] = role; });
        }
    }

    const Plan& plan_;
    const Settings& settings_;
    backtrack::detail::Series series_;
    std::vector<std::string> names_;
    std::vector<Role> roles_;                       ///< by name
    std::vector<std::uint32_t> name_of_primitive_;  ///< its place in `names_`
    std::optional<Status> stop_;                    ///< one of the caller's limits has been reached
};

}  // namespace

Outcome<std::optional<Conflict>> explain_tree(const Tree& tree, const Settings& settings, const ExplainOptions& options,
                                              bool has_rules) {
    if (has_rules || settings.depth_limit != unlimited || settings.solution_limit != unlimited || settings.observer ||
        settings.hooks.checkpoint || settings.hooks.cluster) {
        throw std::invalid_argument(
            "explain takes no rules, limits on depth or solutions, observer, checkpoint or cluster");
    }
    return ConflictSearch(TreeAccess::plan(tree), settings, options).run();
}

}  // namespace backtrack::cp::detail
