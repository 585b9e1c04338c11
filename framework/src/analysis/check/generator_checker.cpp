#include "generator_checker.hpp"

#include <fmt/format.h>

#include "paths.hpp"

namespace backtrack::analysis::detail {

namespace {

using RanksFromRoot = std::vector<std::size_t>;

/// Adds each solution to `forms`, and returns the paths to them.
std::vector<RanksFromRoot> collect_forms(CheckNavigator& node, FormTable& forms) {
    std::vector<RanksFromRoot> paths;
    RanksFromRoot path;
    std::vector<std::size_t> moves;  // how many each node on the path has
    const auto open = [&] {
        const bool allowed = node.rule_on_state({}).allowed;
        if (allowed && forms.add(node.erased_state())) {
            paths.push_back(path);
        }
        moves.push_back(allowed ? node.list() : 0);
    };
    open();
    for (std::size_t rank = 0; rank < moves.back() || !path.empty();) {
        if (rank == moves.back()) {
            node.leave();
            moves.pop_back();
            rank = path.back() + 1;
            path.pop_back();
        } else if (node.rule_on_move(rank, {}).allowed && node.enter(rank)) {
            path.push_back(std::exchange(rank, 0));
            open();
        } else {
            ++rank;
        }
    }
    return paths;
}

}  // namespace

void check_generators(const Erased& subject, CheckReport& report) {
    const Settings settings = subject.goal_settings();
    const std::unique_ptr<CheckNavigator> node = subject.check_navigator(settings);
    const std::unique_ptr<FormTable> forms = node->make_form_table();
    const std::vector<RanksFromRoot> paths = collect_forms(*node, *forms);
    const auto path_to = [&](std::size_t form) {
        return captions_along(subject.check_navigator(settings), paths[form]);
    };
    const auto blame = [&](std::string explanation, std::size_t form, std::optional<std::size_t> other) {
        report.findings.push_back({Fault::wrong_generator, "up_to", std::move(explanation), path_to(form),
                                   other ? std::optional(path_to(*other)) : std::nullopt});
    };
    for (std::size_t form = 0; form < paths.size(); ++form) {
        if (const std::optional<std::size_t> first = forms->find(form, std::nullopt); first != form) {
            return blame("these two solutions have the same form", form, first);
        }
    }
    for (std::size_t generator = 0; generator < forms->generator_count(); ++generator) {
        std::vector<std::optional<std::size_t>> sources(paths.size());
        for (std::size_t form = 0; form < paths.size(); ++form) {
            const std::optional<std::size_t> image = forms->find(form, generator);
            if (!image) {
                return blame(fmt::format("generator {} turns this solution into something that is none", generator + 1),
                             form, {});
            }
            if (const std::optional<std::size_t> other = std::exchange(sources[*image], form)) {
                return blame(fmt::format("generator {} turns these two solutions into the same one", generator + 1),
                             form, other);
            }
        }
    }
}

}  // namespace backtrack::analysis::detail
