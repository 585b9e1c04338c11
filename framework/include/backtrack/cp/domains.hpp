#pragma once

#include <cstdint>
#include <vector>

#include "backtrack/cp/variable.hpp"

namespace backtrack::cp {

namespace detail {
class Store;
struct View;
}  // namespace detail

/// The values that each variable may still take at one node. Propagators and branchers are given one, and must not
/// keep it. Members throw std::out_of_range for a variable that the model lacks.
class Domains {
public:
    Domains(detail::Store& store, const std::vector<detail::View>& views) : store_(&store), views_(&views) {}
    Domains(const Domains&) = delete;
    Domains& operator=(const Domains&) = delete;

    Value min(IntVar x) const;
    Value max(IntVar x) const;
    std::uint64_t size(IntVar x) const;
    bool contains(IntVar x, Value value) const;
    bool is_fixed(IntVar x) const { return min(x) == max(x); }

    /// The least value that is `value` or more, or `value_limit + 1` if there is none.
    Value next(IntVar x, Value value) const;

    /// The value of a fixed variable. Throws std::logic_error for any other.
    Value operator[](IntVar x) const;

    // Each of these returns false if it would leave no value. The node then fails, whatever the propagator returns.

    bool set_min(IntVar x, Value least);
    bool set_max(IntVar x, Value greatest);
    bool fix(IntVar x, Value value) { return set_min(x, value) && set_max(x, value); }

    /// A domain that is wider than 65,536 may keep a value that is at neither of its ends.
    bool remove(IntVar x, Value value);

    /// Whether one of those has returned false.
    bool has_failed() const { return failed_; }

private:
    detail::View view_of(IntVar x) const;
    bool note(bool succeeded);

    detail::Store* store_;
    const std::vector<detail::View>* views_;
    bool failed_ = false;
};

}  // namespace backtrack::cp
