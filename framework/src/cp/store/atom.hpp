#pragma once

// The simplest facts about one variable. Reasons are lists of them, and so are the clauses of a search that learns.

#include "store.hpp"

namespace backtrack::cp::detail {

/// A small variable has only atoms of the kind `within`, and a wider one only the others.
class Atom {
public:
    enum class Kind : std::uint32_t { within, at_least, at_most, not_equal, equal };

    Atom() = default;
    Atom(Index variable, Kind kind, Value own_value)
        : value(own_value), code_(variable << kind_bits | static_cast<std::uint32_t>(kind)) {}
    Atom(Literal literal) : Atom(literal.variable, Kind::within, static_cast<Value>(literal.mask)) {}

    /// For a variable of any form.
    static Atom of(const Store& store, Index x, Kind kind, Value value) {
        if (!store[x].is_small()) {
            return {x, kind, value};
        }
        const Value place = value - store[x].base;
        const Word mask = bits_between(kind == Kind::at_most ? 0 : place, kind == Kind::at_least ? 63 : place);
        return Literal{x, kind == Kind::not_equal ? ~mask : mask};
    }

    Index variable() const { return code_ >> kind_bits; }
    Kind kind() const { return static_cast<Kind>(code_ & ((1U << kind_bits) - 1)); }
    Word mask() const { return static_cast<Word>(value); }
    bool is_same(const Atom& other) const { return code_ == other.code_ && value == other.value; }

    Atom operator!() const {
        switch (kind()) {
            case Kind::within:
                return {variable(), Kind::within, ~value};
            case Kind::at_least:
                return {variable(), Kind::at_most, value - 1};
            case Kind::at_most:
                return {variable(), Kind::at_least, value + 1};
            default:
                return {variable(), kind() == Kind::equal ? Kind::not_equal : Kind::equal, value};
        }
    }

    [[gnu::always_inline]] bool is_true(const Store& store) const {
        const Variable& v = store[variable()];
        if (kind() == Kind::within) [[likely]] {
            return (v.bits & ~mask()) == 0;
        }
        return kind() == Kind::at_least  ? v.min >= value
               : kind() == Kind::at_most ? v.max <= value
               : kind() == Kind::equal   ? v.min == value && v.max == value
                                         : !store.contains(variable(), value);
    }

    [[gnu::always_inline]] bool is_false(const Store& store) const {
        const Variable& v = store[variable()];
        if (kind() == Kind::within) [[likely]] {
            return (v.bits & mask()) == 0;
        }
        return kind() == Kind::at_least  ? v.max < value
               : kind() == Kind::at_most ? v.min > value
               : kind() == Kind::equal   ? !store.contains(variable(), value)
                                         : v.min == value && v.max == value;
    }

    bool is_open(const Store& store) const { return !is_true(store) && !is_false(store); }

    /// False if it is false.
    bool make_true(Store& store) const {
        switch (kind()) {
            case Kind::within:
                return store.keep_bits(variable(), mask());
            case Kind::at_least:
                return store.set_min(variable(), value);
            case Kind::at_most:
                return store.set_max(variable(), value);
            default:
                return kind() == Kind::equal ? store.fix(variable(), value) : store.remove(variable(), value);
        }
    }

    Value value = 0;  ///< or the mask

private:
    static constexpr int kind_bits = 3;

    std::uint32_t code_ = 0;

public:
    std::uint32_t tag = 0;  ///< is the owner's to use, and fills what would be padding
};

}  // namespace backtrack::cp::detail
