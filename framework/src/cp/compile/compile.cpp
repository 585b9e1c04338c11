#include "compile.hpp"

#include <algorithm>

#include "aliases.hpp"
#include "cp/propagators/propagators.hpp"
#include "dependencies.hpp"
#include "operands.hpp"
#include "precedences.hpp"

namespace backtrack::cp::detail {

namespace {

/// Adds the propagators of each primitive.
class Translator {
public:
    Translator(Network& network, Builder& builder) : network_(network), builder_(builder) {}

    void add(const Primitive& primitive, Strength strength) {
        Views views = views_of(network_.views, primitive);
        const Literal condition = literal_of(primitive.condition);
        const Literal outer = is_comparison(primitive.operation) ? always : condition;
        const bool is_weak = strength == Strength::check ||
                             (strength == Strength::values && primitive.operation != Operation::all_different);
        builder_.group = primitive.group;
        builder_.strength = strength;
        builder_.is_deferred = is_weak || !builder_.store().is_true(outer);
        const std::size_t propagators = builder_.size();
        const std::size_t implications = builder_.implications.size();
        post(primitive, views, {condition, primitive.is_equivalent ? !condition : never});
        if (builder_.is_deferred) {
            post_implications(builder_, implications);
            views.push_back({is_comparison(primitive.operation) ? condition.variable : 0});
            // A hidden variable may be an inner value, which only propagation will fix.
            Views awaited;
            std::ranges::copy_if(views, std::back_inserter(awaited), [&](View view) {
                return is_weak && (network_.is_visible[view.variable] || primitive.operation == Operation::propagator);
            });
            post_gate(builder_, propagators, outer, views, std::move(awaited), strength == Strength::values ? 1 : 0);
        }
    }

    std::vector<Precedence> precedences;

private:
    Literal literal_of(View view, bool value) const {
        return {view.variable, moved_up(1, (value ? 1 : 0) - builder_[view].base())};
    }

    Literal literal_of(Condition condition) const {
        if (condition.is_constant()) {
            return condition.value ? always : never;
        }
        return literal_of(network_.views[condition.variable], condition.value);
    }

    void post_comparison(const Primitive& primitive, const Views& views, Reification when) {
        const std::vector<Value>& numbers = *primitive.numbers;
        LinearComparison comparison{primitive.operation, {}, numbers.back()};
        comparison.terms.reserve(views.size());
        for (std::size_t at = 0; at < views.size(); ++at) {
            comparison.add(numbers[at], views[at]);
        }
        if (primitive.operation == Operation::is_not_positive && views.size() == 2 && !builder_.is_deferred &&
            builder_.store().is_true(when.holds) && magnitude(numbers[0]) == 1 && numbers[1] == -numbers[0]) {
            const std::size_t before = numbers[0] > 0 ? 0 : 1;
            precedences.push_back(
                {views[before].variable, views[1 - before].variable, static_cast<Value>(comparison.constant)});
        } else if (builder_.tree_version > 1 && primitive.operation != Operation::is_not_zero && views.size() > 2 &&
                   views.size() <= most_terms_of_precedence && !builder_.is_deferred &&
                   builder_.store().is_true(when.holds)) {
            std::ranges::copy(precedences_in(comparison, builder_.store()), std::back_inserter(precedences));
            if (primitive.operation == Operation::is_zero) {
                std::ranges::copy(precedences_in(negated(comparison), builder_.store()),
                                  std::back_inserter(precedences));
            }
        }
        post_linear(builder_, std::move(comparison), when);
    }

    void post_logic(const Primitive& primitive, const Views& views) {
        const bool is_clause = primitive.operation == Operation::any_of;
        std::vector<Literal> literals;
        literals.reserve(views.size());
        for (std::size_t at = 0; at < views.size(); ++at) {
            literals.push_back(literal_of(views[at], !is_clause || (*primitive.numbers)[at] != 0));
        }
        if (is_clause) {
            post_clause(builder_, std::move(literals));
        } else {
            post_parity(builder_, std::move(literals), primitive.numbers->front() != 0);
        }
    }

    void post(const Primitive& primitive, const Views& views, Reification when) {
        const auto between = [&](std::size_t first, std::size_t end) {
            return Views(views.data() + first, views.data() + end);
        };
        const std::size_t size = views.size();
        const auto part = [&](std::size_t index, std::size_t of) {
            return between(index * (size / of), (index + 1) * (size / of));
        };
        switch (primitive.operation) {
            case Operation::is_zero:
            case Operation::is_not_zero:
            case Operation::is_not_positive:
                return post_comparison(primitive, views, when);
            case Operation::member:
                return post_member(builder_, views[0], ranges_from_ends(*primitive.numbers), when);
            case Operation::any_of:
            case Operation::odd_of:
                return post_logic(primitive, views);
            case Operation::element:
                return post_element(builder_, between(0, size - 2), views[size - 2], views.back());
            case Operation::count:
                return post_count(builder_, between(0, size - 1), primitive.numbers->front(), views.back());
            case Operation::predicate:
                return post_predicate(builder_, views, primitive.user, primitive.numbers->front() != 0);
            case Operation::propagator:
                return post_user_propagator(builder_, views, primitive.user);
            case Operation::all_different:
                return post_all_different(builder_, views);
            case Operation::table:
                return post_table(builder_, views, *primitive.numbers, &supports_);
            case Operation::inverse:
                return post_inverse(builder_, part(0, 2), part(1, 2));
            case Operation::circuit:
                return post_circuit(builder_, views);
            case Operation::subcircuit:
                return post_subcircuit(builder_, views);
            case Operation::cardinality: {
                const std::size_t array = size - primitive.numbers->size();
                return post_cardinality(builder_, between(0, array), *primitive.numbers, between(array, size));
            }
            case Operation::lex:
                return post_lex(builder_, part(0, 2), part(1, 2), primitive.numbers->front() != 0);
            case Operation::cumulative:
                return post_cumulative(builder_, part(0, 3), part(1, 3), part(2, 3), views.back());
            case Operation::disjunctive:
                return post_disjunctive(builder_, part(0, 2), part(1, 2));
            case Operation::no_overlap:
                return post_no_overlap(builder_, part(0, 4), part(1, 4), part(2, 4), part(3, 4));
            default:
                return post_arithmetic(builder_, primitive.operation, views);
        }
    }

    Network& network_;
    Builder& builder_;
    SupportCache supports_;
};

/// By variable of the store: whether something may remove its inner values, which is worth a wide bitmap.
std::vector<bool> find_wanted_holes(const ModelData& model, const Aliases& aliases,
                                    const std::vector<IntVar>& branched) {
    std::vector<bool> wants_holes(aliases.domains.size());
    for (const IntVar variable : branched) {
        wants_holes[aliases.views[variable.index].variable] = true;
    }
    for (const Primitive& primitive : model.primitives) {
        const Operation operation = primitive.operation;
        const bool removes_values =
            operation == Operation::element || operation == Operation::count || operation == Operation::is_not_zero ||
            operation == Operation::member || (is_global(operation) && operation < Operation::lex) ||
            operation == Operation::propagator || operation == Operation::subcircuit || primitive.is_equivalent;
        for (const Operand operand : primitive.operands) {
            if (removes_values && !operand.is_constant()) {
                wants_holes[aliases.views[operand.variable].variable] = true;
            }
        }
    }
    return wants_holes;
}

void propagate_root(Network& network) {
    network.wake_all(network.root);
    const Propagation done = network.propagate(network.root);
    network.root.forget_trail();
    network.is_root_settled = done.end != Propagation::End::unfinished;
    if (done.end == Propagation::End::failed) {
        network.root_failure = network.groups[done.culprit];
    }
}

std::unique_ptr<Network> build(const ModelData& model, const Strengths& strengths, const Aliases& aliases,
                               const std::vector<bool>& wants_holes, Engine engine, const GivesUp& gives_up) {
    constexpr Value narrow_span = 1024;  // a domain within it always gets a bitmap
    constexpr std::size_t primitives_between_looks = 256;
    auto network = std::make_unique<Network>();
    Builder builder(*network, engine == Engine::learning);
    builder.tree_version = engine == Engine::learning ? latest_tree_version : model.tree_version;
    Store& store = network->root;
    network->views = aliases.views;
    network->is_visible.resize(aliases.domains.size());
    for (std::size_t variable = 0; variable < model.variables.size(); ++variable) {
        if (!model.variables[variable].is_hidden) {
            network->is_visible[aliases.views[variable].variable] = true;
        }
    }
    for (const Ranges& domain : aliases.domains) {
        const Range bounds = domain.empty() ? Range{0, 0} : Range{domain.front().min, domain.back().max};
        const Index x = store.add_variable(
            bounds, wants_holes[store.size()] || domain.size() > 1 || bounds.max - bounds.min < narrow_span);
        if (domain.size() > 1) {
            post_member(builder, {x}, domain);
        }
    }
    if (std::ranges::any_of(aliases.domains, &Ranges::empty)) {
        builder.fail();
    } else {
        Translator translator(*network, builder);
        for (std::size_t at = 0; at < model.primitives.size(); ++at) {
            if (at % primitives_between_looks == primitives_between_looks - 1) {
                heed(gives_up);
            }
            translator.add(model.primitives[at], strength_of(model.primitives[at], strengths));
        }
        post_implications(builder);
        post_value_flags(builder);
        builder.group = Network::no_group;
        if (!narrow_by_precedences(store, std::move(translator.precedences))) {
            builder.fail();
        }
    }
    builder.finish();
    propagate_root(*network);
    return network;
}

}  // namespace

std::shared_ptr<const Network> compile(const ModelData& model, const Strengths& strengths,
                                       const std::vector<IntVar>& branched, Engine engine, const GivesUp& gives_up) {
    Aliases aliases = find_aliases(model, strengths);
    const std::vector<bool> wants_holes = find_wanted_holes(model, aliases, branched);
    std::unique_ptr<Network> network = build(model, strengths, aliases, wants_holes, engine, gives_up);

    // What the root has lost may allow smaller domains and simpler propagators.
    bool has_narrowed = false;
    std::size_t simpler = 0;  // variables that are now fixed, or have a quicker form
    for (Index x = 0; x < aliases.domains.size() && !network->root_failure; ++x) {
        const Variable& v = network->root[x];
        if (const Ranges& was = aliases.domains[x]; was.size() == 1 && was[0] == Range{v.min, v.max} &&
                                                    v.size() == static_cast<std::uint64_t>(v.max - v.min) + 1) {
            continue;
        }
        Ranges left = intersection(aliases.domains[x], network->root.ranges(x));
        has_narrowed = has_narrowed || left != aliases.domains[x];
        simpler += v.is_fixed() || (!v.is_small() && v.max - v.min < 64) ? 1 : 0;
        aliases.domains[x] = std::move(left);
    }
    // The walk's stored trees depend on a second build. For learning it is only worth its time if much has changed.
    constexpr std::size_t one_in_so_many = 20;
    if (engine == Engine::walk ? has_narrowed : simpler * one_in_so_many > aliases.domains.size()) {
        network.reset();
        network = build(model, strengths, aliases, wants_holes, engine, gives_up);
    }
    if (engine == Engine::walk && model.tree_version > 1) {
        network->dependencies = find_dependencies(model, aliases, network->root);
    }
    return network;
}

}  // namespace backtrack::cp::detail
