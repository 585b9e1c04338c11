#include "backtrack/analysis/check.hpp"

#include <fmt/format.h>

#include "analysis/render/wording.hpp"
#include "backtrack/detail/self_checks/mistakes.hpp"
#include "generator_checker.hpp"
#include "inspector.hpp"
#include "recounter.hpp"
#include "table_checker.hpp"

namespace backtrack::analysis {

namespace detail {
namespace {

class Checker {
public:
    Checker(const Erased& subject, const CheckOptions& options)
        : subject_(subject), options_(options), inspector_(subject, options, report_) {
        report_.name = options.name;
    }

    CheckReport run() {
        if (subject_.settings.device == Device::gpu && !subject_.has_recount) {
            throw std::invalid_argument("an accelerator is checked against `recount`, which this problem lacks");
        }
        try {
            inspect();
        } catch (const backtrack::detail::RuleKeepsHistory& error) {
            inspector_.add(
                {Fault::keeps_history, error.pruner.empty() ? "a rule" : error.pruner, history_explanation, {}});
        } catch (const backtrack::detail::TableMisleads& error) {
            check_table(subject_, options_, report_);  // which can show the two paths
            if (report_.findings.empty()) {
                inspector_.add({Fault::wrong_key, error.table, error.what(), {}});
            }
        }
        if (!subject_.caveat.empty()) {
            report_.notes.push_back(subject_.caveat);
        }
        return report_;
    }

private:
    void inspect() {
        std::uint64_t depth_limit = subject_.settings.depth_limit;
        // The tree of a shortest path may have no end. Its interesting part ends where the search does.
        if (subject_.kind == Kind::shortest && (engine().cost || engine().status != Status::complete)) {
            depth_limit = std::min(depth_limit, engine().bound.value_or(0).as<std::uint64_t>());
        }
        const std::optional<Inspector::SolutionsMet> whole =
            inspector_.descend({(options_.node_limit + 1) / 2, depth_limit});
        report_.exhaustive = whole.has_value();
        if (whole && inspector_.met_depth_limit()) {
            report_.depth = depth_limit;
        }
        if (whole) {
            check_symmetry(*whole);
        } else {
            sample(depth_limit < subject_.settings.depth_limit ? depth_limit + 1 : depth_limit);
        }
        // What a rule with history has cut says nothing of the rest.
        if (std::ranges::count(report_.findings, Fault::keeps_history, &Finding::fault) != 0) {
            std::erase_if(report_.findings, [](const Finding& each) { return each.fault != Fault::keeps_history; });
            return;
        }
        if (subject_.table() && report_.findings.empty() && (inspector_.losses().empty() || subject_.optimizes())) {
            check_table(subject_, options_, report_);
        }
        if (subject_.has_recount && report_.findings.empty()) {
            check_multiplicities(subject_, options_, report_);
        }
        if (subject_.has_generators && whole && !report_.depth) {
            check_generators(subject_, report_);
        } else if (subject_.has_generators) {
            report_.notes.emplace_back("the generators of 'up_to' were not checked: that takes the whole tree");
        }
        judge_losses();
        if (!whole && report_.findings.empty()) {
            check_symmetry_by_counting();
        }
        if (report_.solutions == 0 && report_.findings.empty()) {
            report_.notes.emplace_back("no solution was met, so the pruners had none to lose; try another instance");
        }
        if (subject_.in_place && !subject_.has_equality) {
            report_.notes.emplace_back(
                "the state has no `==`, so `undo` was checked only by moves and solutions; a faulty one may pass, or "
                "get a pruner blamed");
        }
    }

    /// On one thread, since a faulty model may behave otherwise on several.
    Result run_engine(const RuleSet& also_off) const {
        Settings settings = trial_settings(subject_, options_.time_limit.count() / 8);
        settings.threads = 1;
        settings.device = Device::cpu;
        if (subject_.kind == Kind::count) {
            settings.costs.method = Method::depth_first;
        }
        settings.switched_off |= also_off;
        return subject_.run(settings);
    }

    const Result& engine() { return engine_ ? *engine_ : engine_.emplace(run_engine({})); }

    void sample(std::uint64_t depth_limit) {
        auto& random = inspector_.random();
        while (!inspector_.halted() && report_.nodes < options_.node_limit) {
            // Some samples heed every pruner, since those reach solutions, against which bounds are tested.
            const std::uint64_t cut_depth = random.below(4) == 0 ? unlimited : random.below(inspector_.deepest() + 1);
            const std::uint64_t nodes = (inspector_.deepest() + 20) << random.below(7);
            ++report_.samples;
            inspector_.descend(
                {std::min(report_.nodes + nodes, options_.node_limit), depth_limit, cut_depth, random.below(4) != 0});
        }
    }

    /// A pruner may cut solutions of an optimisation, as long as it keeps one that is as good.
    void judge_losses() {
        for (const auto& [rule, loss] : inspector_.losses()) {
            const bool optimizes = subject_.optimizes();
            if (optimizes && engine().cost && signed_cost(subject_, *engine().cost) <= loss.cost) {
                report_.notes.push_back(fmt::format("'{}' cuts solutions, though none seen that beats the search's own",
                                                    loss.finding.part));
            } else if (optimizes && !ran_out(engine())) {
                report_.notes.push_back(fmt::format(
                    "'{}' cuts solutions, and the search is too long to tell if that does harm", loss.finding.part));
            } else {
                inspector_.add(loss.finding);
            }
        }
    }

    std::string symmetry_names() const {
        std::string names;
        for (const std::size_t rule : subject_.rules_on(Role::symmetry)) {
            names += (names.empty() ? "" : ", ") + subject_.labels[rule].name;
        }
        return names;
    }

    bool weighs() const { return subject_.kind == Kind::count && !subject_.settings.representatives; }

    void add_wrong_total(Count weighted, Count plain, std::vector<std::string> path) {
        inspector_.add(
            {Fault::wrong_weights, symmetry_names(),
             fmt::format("with its weights the total is {}, but there are {} solutions{}", to_string(weighted),
                         to_string(plain), path.empty() ? "" : "; they first go wrong for the moves after this path"),
             std::move(path)});
    }

    void check_symmetry(const Inspector::SolutionsMet& whole) {
        if (symmetry_names().empty()) {
            return;
        }
        if (weighs() && whole.weighted != whole.plain) {
            const bool at_root = whole.weighted_once != whole.plain;
            add_wrong_total(whole.weighted, whole.plain, inspector_.path_to(at_root ? 0 : whole.suspect.value_or(0)));
        } else if (!weighs() && whole.best.value < whole.best_kept) {
            if (subject_.optimizes() || whole.best_kept == Inspector::no_cost) {
                inspector_.add({Fault::cuts_solution, symmetry_names(),
                                "it keeps no solution that is as good as this one",
                                inspector_.path_to(whole.best.place)});
            }
        }
    }

    // Weights balance over whole subtrees, which a sample does not see. The engine is far quicker than the inspector.
    void check_symmetry_by_counting() {
        if (symmetry_names().empty()) {
            return;
        }
        const std::optional<Result> plain =
            weighs() && ran_out(engine()) ? std::optional(run_engine(subject_.rules_on(Role::symmetry))) : std::nullopt;
        if (!plain || !ran_out(*plain)) {
            report_.notes.push_back(fmt::format("'{}' was not checked: that takes the whole tree", symmetry_names()));
        } else if (plain->count != engine().count) {
            add_wrong_total(engine().count.saturated(), plain->count.saturated(), {});
        }
    }

    const Erased& subject_;
    const CheckOptions& options_;
    CheckReport report_;
    Inspector inspector_;
    std::optional<Result> engine_;
};

}  // namespace
}  // namespace detail

CheckReport check(const Subject& subject, const CheckOptions& options) {
    return detail::Checker(detail::erased(subject), options).run();
}

}  // namespace backtrack::analysis
