#pragma once

// A model after flattening: variables, and constraints whose arguments are all variables or constants.

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "backtrack/cp/model.hpp"
#include "formula.hpp"

namespace backtrack::cp::detail {

/// A variable of the model plus `offset`, or `offset` alone.
struct Operand {
    std::int32_t variable = -1;
    Value offset = 0;

    bool is_constant() const { return variable < 0; }
    bool operator==(const Operand&) const = default;
};

/// That a Boolean variable of the model has `value`. Without a variable it is the constant `value`.
struct Condition {
    std::int32_t variable = -1;
    bool value = true;

    bool is_constant() const { return variable < 0; }
    bool is_always() const { return is_constant() && value; }
    Condition operator!() const { return {variable, !value}; }
};

/// The operands and numbers are as `Operation` says, but for these:
///
///     a linear comparison    variables; their coefficients, and then the constant that is added to their sum
///     any_of                 Boolean variables; the value that each should have
///     odd_of                 Boolean variables; the parity of their sum
///     predicate              the array; the result that is wanted
struct Primitive {
    Operation operation;
    std::vector<Operand> operands{};
    SharedNumbers numbers{};
    Condition condition{};       ///< the constraint must hold if this does
    bool is_equivalent = false;  ///< and must fail if it does not; only for comparisons
    std::shared_ptr<const UserFunction> user{};
    Strength strength = Strength::usual;
    std::uint32_t group = 0;  ///< the place of its name
};

struct Declaration {
    enum class Bounds : std::uint8_t {
        given,
        artificial,  ///< it was declared with none
        derived,     ///< it is an inner value, whose bounds were worked out from those of other variables
    };

    std::string name;
    Ranges domain;
    bool is_hidden = false;
    Bounds bounds = Bounds::given;
};

struct Objective {
    std::int32_t variable;
    bool maximizes;
};

/// A constraint as it was posted: its group, and the places of its primitives.
struct Post {
    std::uint32_t group;
    std::uint32_t first;
    std::uint32_t end;
};

inline constexpr int latest_tree_version = 2;

struct ModelData {
    std::vector<Declaration> variables{};
    std::vector<Primitive> primitives{};
    std::vector<std::string> group_names{};
    std::map<std::string, std::uint32_t, std::less<>> groups_by_name{};
    std::vector<Post> posts{};                                    ///< the other primitives define variables
    std::map<std::vector<Value>, SharedNumbers> short_numbers{};  ///< that many primitives may share
    std::optional<Objective> objective{};
    std::map<std::int32_t, Value> hints{};  ///< by variable
    int tree_version = 1;                   ///< of the walk; a search that learns has the latest
    std::uint32_t tag = 0;                  ///< that its variables carry; copies have the same

    void require_own(IntVar variable) const {
        if (static_cast<std::size_t>(variable.index) >= variables.size() ||
            (variable.model != 0 && variable.model != tag)) {
            throw std::invalid_argument("a variable is not of this model");
        }
    }
};

}  // namespace backtrack::cp::detail
