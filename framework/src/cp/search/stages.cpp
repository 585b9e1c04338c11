#include "stages.hpp"

#include <algorithm>

#include "choice.hpp"
#include "cp/store/sorting.hpp"

namespace backtrack::cp::detail {

namespace {

/// Lists each open variable of the store in the first stage that takes it.
class StageMaker {
public:
    StageMaker(const Network& network, const StageOptions& options)
        : network_(network), options_(options), constraints_(network.root.size()), is_taken_(network.root.size()) {
        for (const Index variable : network.scopes) {
            ++constraints_[variable];
        }
    }

    void start(VariableChoice choice, bool is_completion) { stages.push_back({{}, choice, {}, is_completion}); }

    void take(IntVar name, ValueChoice choice) {
        const Index x = network_.views[name.index].variable;
        if (is_taken_[x] || network_.root[x].is_fixed() ||
            (options_.projects && !stages.back().is_completion && !network_.is_visible[x])) {
            return;
        }
        is_taken_[x] = true;
        const std::uint64_t weight =
            std::max(constraints_[x], 1U) + (options_.weights.empty() ? 0 : options_.weights[x]);
        // The size by which a node multiplies this does not see the gaps of a very wide domain.
        const auto share = static_cast<float>(network_.dependencies.size_of(network_.root, x)) /
                           static_cast<float>(network_.root[x].size());
        stages.back().candidates.push_back({x, name, choice, share / static_cast<float>(weight), constraints_[x]});
    }

    void take_phases(const std::vector<Phase>& phases, bool is_completion) {
        for (const Phase& phase : phases) {
            if (!options_.is_free) {
                start(phase.variable_choice, is_completion);
                stages.back().brancher = is_completion ? nullptr : phase.brancher;
            } else if (&phase == phases.data()) {
                start(domain_over_weight, is_completion);
            }
            for (const IntVar variable : phase.variables) {
                take(variable, phase.value_choice);
            }
        }
    }

    std::vector<Stage> stages;

private:
    const Network& network_;
    const StageOptions& options_;
    std::vector<std::uint32_t> constraints_;
    std::vector<bool> is_taken_;
};

}  // namespace

Stages make_stages(const Recipe& recipe, const Network& network, const StageOptions& options) {
    const ModelData& model = *recipe.model;
    StageMaker maker(network, options);
    const Index objective = model.objective ? network.views[model.objective->variable].variable : 0;
    const auto take_rest = [&](bool is_hidden, bool is_completion) {
        maker.start(is_hidden && !options.is_free ? in_order : domain_over_weight, is_completion);
        for (std::int32_t variable = 0; variable < std::ssize(model.variables); ++variable) {
            if (model.variables[variable].is_hidden == is_hidden && network.views[variable].variable != objective) {
                maker.take({variable}, automatic);
            }
        }
    };
    const auto take_objective = [&](bool is_completion) {
        if (model.objective) {
            maker.start(in_order, is_completion);
            maker.take({model.objective->variable}, model.objective->maximizes ? upper_half : lower_half);
        }
    };
    maker.take_phases(recipe.phases, false);
    take_rest(false, false);
    if (options.projects) {
        take_objective(false);
        maker.take_phases(recipe.phases, true);
    }
    take_rest(true, options.projects);
    take_objective(options.projects);

    std::erase_if(maker.stages, [](const Stage& stage) { return stage.candidates.empty() && !stage.brancher; });
    for (Stage& stage : maker.stages) {
        if (stage.variable_choice == domain_over_weight && stage.candidates.size() > longest_weighed_stage) {
            sort_by(stage.candidates, &Candidate::lightness);
        }
    }
    return std::make_shared<const std::vector<Stage>>(std::move(maker.stages));
}

}  // namespace backtrack::cp::detail
