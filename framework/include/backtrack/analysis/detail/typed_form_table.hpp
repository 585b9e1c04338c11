#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "backtrack/analysis/detail/check_navigator.hpp"
#include "backtrack/detail/model/filtered.hpp"

namespace backtrack::analysis::detail {

template <backtrack::detail::ProblemOfClasses P>
class TypedFormTable final : public FormTable {
public:
    explicit TypedFormTable(const P& problem) : problem_(problem) {}

    bool add(const void* erased) override {
        const auto& state = *static_cast<const StateOf<P>*>(erased);
        if (!problem_.original->is_solution(state)) {
            return false;
        }
        forms_.push_back(&places_.emplace(problem_.accepts.form(state), forms_.size()).first->first);
        return true;
    }

    std::size_t generator_count() const override { return problem_.accepts.generators.size(); }

    std::optional<std::size_t> find(std::size_t form, std::optional<std::size_t> generator) const override {
        const auto found =
            places_.find(generator ? problem_.accepts.generators[*generator](*forms_[form]) : *forms_[form]);
        return found == places_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    using Form = typename decltype(P::accepts.generators)::value_type::result_type;

    const P& problem_;
    std::map<Form, std::size_t> places_;
    std::vector<const Form*> forms_;
};

}  // namespace backtrack::analysis::detail
