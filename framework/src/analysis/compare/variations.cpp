#include "variations.hpp"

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

std::vector<Contender> variations(const std::string& strategy, const std::vector<std::string>& orderings,
                                  const std::function<Subject(const Variation&)>& make) {
    const Subject whole = make({});
    std::vector<Contender> rows{{strategy, "", whole}};
    const std::vector<std::string> pruners = pruners_in_use(detail::erased(whole));
    for (const std::string& pruner : pruners) {
        std::vector<std::string> others = pruners;
        std::erase(others, pruner);
        rows.push_back({strategy, "without " + pruner, make({others, {}})});
    }
    const Erased& inside = detail::erased(whole);
    for (std::size_t part = 0; part < inside.labels.size(); ++part) {
        const auto& label = inside.labels[part];
        if (is_pruner(label.role) && label.role != Role::symmetry && inside.is_served_by(label.role) &&
            !inside.settings.is_on(part)) {
            std::vector<std::string> more = pruners;
            more.push_back(label.name);
            rows.push_back({strategy, "with " + label.name, make({more, {}})});
        }
    }
    for (const std::string& ordering : orderings) {
        if (ordering != ordering_in_use(detail::erased(whole))) {
            rows.push_back({strategy, "order " + ordering, make({{}, ordering})});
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
    return detail::variations(strategy, names(detail::erased(subject).labels, Family::ordering),
                              [&](const Variation& variation) { return vary(subject, variation); });
}

}  // namespace backtrack::analysis
