#include "variations.hpp"

#include <algorithm>
#include <utility>

#include "backtrack/analysis/compare.hpp"
#include "backtrack/detail/model/labels.hpp"

namespace backtrack::analysis {

using backtrack::detail::Family;

namespace detail {

std::vector<std::string> pruners_in_use(const Erased& subject) {
    std::vector<std::string> names;
    const Settings settings = subject.goal_settings();
    for (std::size_t rule = 0; rule < subject.labels.size(); ++rule) {
        if (is_pruner(subject.labels[rule].role) && settings.is_on(rule)) {
            names.push_back(subject.labels[rule].name);
        }
    }
    return names;
}

std::string ordering_in_use(const Erased& subject) {
    const Settings& settings = subject.settings;
    return settings.ordering ? subject.labels[*settings.ordering].name : settings.seed ? "random" : "natural";
}

std::string method_variant(Method method) { return "by " + std::string(to_string(method)); }

namespace {

/// Whether the subject's method needs the pruner `bound`, a table or unshuffled moves, and lacks that.
bool is_unfit_for_method(const Erased& subject) {
    if (subject.method() == Method::layers) {
        return !subject.table() || subject.settings.seed;
    }
    return subject.uses_frontier() && subject.kind != Kind::shortest &&
           std::ranges::count(pruners_in_use(subject), "bound") == 0;
}

}  // namespace

std::vector<Contender> variations(const std::string& strategy, const std::vector<std::string>& orderings,
                                  const std::vector<Method>& methods,
                                  const std::function<Subject(const Variation&)>& make) {
    std::vector<Contender> rows;
    const auto add = [&](const std::string& variant, Variation variation) {
        Subject subject = make(variation);
        if (!is_unfit_for_method(detail::erased(subject))) {
            rows.push_back({strategy, variant, std::move(subject)});
        } else if (!variation.method && std::ranges::count(methods, Method::depth_first) != 0) {
            variation.method = Method::depth_first;
            rows.push_back({strategy, variant + (variant.empty() ? "" : "; ") + method_variant(Method::depth_first),
                            make(variation)});
        }
    };
    add("", {});
    if (rows.empty()) {
        // What was asked for cannot run, and running it says why.
        return {{strategy, "", make({})}};
    }
    const Subject whole = rows.front().subject;
    const std::vector<std::string> pruners = pruners_in_use(detail::erased(whole));
    for (const std::string& pruner : pruners) {
        std::vector<std::string> others = pruners;
        std::erase(others, pruner);
        add("without " + pruner, {.pruners = others});
    }
    const Erased& inside = detail::erased(whole);
    for (std::size_t part = 0; part < inside.labels.size(); ++part) {
        const auto& label = inside.labels[part];
        if (is_pruner(label.role) && label.role != Role::symmetry && inside.is_served_by(label.role) &&
            !inside.settings.is_on(part)) {
            std::vector<std::string> more = pruners;
            more.push_back(label.name);
            add("with " + label.name, {.pruners = more});
        }
    }
    for (const std::string& ordering : orderings) {
        if (ordering != ordering_in_use(inside)) {
            add("order " + ordering, {.ordering = ordering});
        }
    }
    for (const Method method : methods) {
        if (method != inside.method()) {
            add(method_variant(method), {.method = method});
        }
    }
    return rows;
}

}  // namespace detail

Subject vary(Subject subject, const Variation& variation) {
    detail::Erased& inside = detail::erased(subject);
    if (variation.pruners) {
        inside.settings.switched_off = all_pruners_but(inside.labels, *variation.pruners);
    }
    if (variation.ordering) {
        inside.settings.ordering = find_ordering(inside.labels, *variation.ordering);
    }
    if (variation.method) {
        if (std::ranges::count(inside.methods, *variation.method) == 0) {
            detail::refuse_method(*variation.method);
        }
        inside.settings.costs.method = variation.method;
    }
    return subject;
}

std::vector<Contender> variations(const std::string& strategy, const Subject& subject) {
    const detail::Erased& inside = detail::erased(subject);
    return detail::variations(strategy, names(inside.labels, Family::ordering), inside.methods,
                              [&](const Variation& variation) { return vary(subject, variation); });
}

}  // namespace backtrack::analysis
