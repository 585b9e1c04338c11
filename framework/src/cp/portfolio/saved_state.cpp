#include "saved_state.hpp"

#include <stdexcept>

#include "backtrack/detail/number_pack.hpp"
#include "cp/model/verify.hpp"

namespace backtrack::cp::detail {

namespace {

using backtrack::detail::NumberPacker;
using backtrack::detail::NumberUnpacker;

/// Raise it whenever the variables that a network for learning adds to a model change their meaning, or presolve
/// keeps other solutions.
constexpr int experience_version = 1;

void require(bool holds) {
    if (!holds) {
        throw std::invalid_argument("the checkpoint's solution or search is not one of this model");
    }
}

void add_experience(NumberPacker& packer, const Experience& experience) {
    packer.add(experience_version);
    packer.add(experience.runs);
    packer.add(experience.ticks);
    packer.add(experience.position.size());
    for (const auto& [decision, kind] : experience.position) {
        packer.add(decision.variable.index);
        packer.add(2 * static_cast<unsigned>(decision.relation) + (kind == Move::Kind::second ? 1 : 0));
        packer.add(decision.value);
    }
    packer.add(experience.network_digest);
    experience.nogoods.for_each([&](std::span<const Atom> clause, std::uint16_t glue) {
        packer.add(clause.size());
        packer.add(glue);
        for (const Atom& atom : clause) {
            packer.add(std::uint64_t{atom.variable()} * 8 + static_cast<unsigned>(atom.kind()));
            packer.add(atom.value);
        }
    });
}

Experience take_experience(NumberUnpacker& unpacker, const ModelData& model) {
    Experience experience;
    if (unpacker.take<int>() != experience_version) {
        return experience;
    }
    experience.runs = unpacker.take<std::uint64_t>();
    experience.ticks = unpacker.take<std::uint64_t>();
    for (auto left = unpacker.take<std::size_t>(); left != 0; --left) {
        const IntVar variable{unpacker.take<std::int32_t>()};
        const auto code = unpacker.take<unsigned>();
        model.require_own(variable);
        experience.position.push_back({{variable, static_cast<Relation>(code / 2 % 4), clamped(unpacker.take<Value>())},
                                       code % 2 == 0 ? Move::Kind::first : Move::Kind::second});
    }
    experience.network_digest = unpacker.take<std::uint64_t>();
    for (std::vector<Atom> clause; !unpacker.is_done(); clause.clear()) {
        auto left = unpacker.take<std::size_t>();
        const auto glue = unpacker.take<std::uint16_t>();
        for (; left != 0; --left) {
            const auto code = unpacker.take<std::uint64_t>();
            const auto kind = static_cast<Atom::Kind>(code % 8);
            const auto value = unpacker.take<Value>();
            require(kind <= Atom::Kind::equal && glue != 0);
            clause.emplace_back(static_cast<Index>(code / 8), kind,
                                kind == Atom::Kind::within ? value : clamped(value));
        }
        experience.nogoods.add(clause, glue);
    }
    return experience;
}

}  // namespace

std::string pack(const SavedState& state) {
    NumberPacker packer;
    const Findings& findings = state.findings;
    packer.add(findings.best ? 1 : 0);
    packer.add(findings.best ? findings.best->values : std::vector<Value>());
    packer.add(findings.bound);
    packer.add(findings.is_exhausted ? 1 : 0);
    packer.add(state.improvements);
    if (!findings.is_exhausted) {
        add_experience(packer, state.experience);
    }
    return std::move(packer.bytes);
}

SavedState unpack(std::string_view bytes, const Brief& brief) {
    NumberUnpacker unpacker(bytes);
    SavedState state;
    const ModelData& model = brief.model();
    const bool has_solution = unpacker.take<int>() != 0;
    if (std::vector<Value> values = unpacker.take_list<Value>(); has_solution) {
        require(is_solution(model, values));
        const Value cost = model.objective ? brief.sign() * values[model.objective->variable] : 0;
        state.findings.take(std::make_shared<const Assignment>(Assignment{cost, std::move(values), {}}),
                            model.objective.has_value());
    }
    state.findings.bound = clamped(unpacker.take<Value>());
    state.findings.is_exhausted = unpacker.take<int>() != 0;
    state.improvements = unpacker.take<std::uint64_t>();
    if (!state.findings.is_exhausted) {
        state.experience = take_experience(unpacker, model);
    }
    return state;
}

std::uint64_t digest_of(const ModelData& model) {
    std::uint64_t digest = 0;
    const auto add = [&](auto... numbers) {
        ((digest = backtrack::detail::Random(digest ^ static_cast<std::uint64_t>(numbers)).next()), ...);
    };
    for (const Declaration& variable : model.variables) {
        std::ranges::for_each(variable.domain, [&](Range range) { add(range.min, range.max); });
    }
    const std::vector<Value>* last_numbers = nullptr;  // a chain of tables shares its rows
    for (const Primitive& primitive : model.primitives) {
        add(primitive.operation, primitive.condition.variable, primitive.condition.value, primitive.is_equivalent);
        std::ranges::for_each(primitive.operands, [&](Operand operand) { add(operand.variable, operand.offset); });
        if (primitive.numbers && (std::exchange(last_numbers, primitive.numbers.get()) != primitive.numbers.get() ||
                                  primitive.operation != Operation::table)) {
            std::ranges::for_each(*primitive.numbers, add);
        }
    }
    if (model.objective) {
        add(model.objective->variable, model.objective->maximizes);
    }
    return digest;
}

}  // namespace backtrack::cp::detail
