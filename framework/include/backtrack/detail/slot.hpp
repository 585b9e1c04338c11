#pragma once

#include <memory>
#include <new>
#include <type_traits>

namespace backtrack::detail {

/// Stands in for a member that a feature would need. Tags differ so that several take no room side by side.
template <int Tag>
struct Unused {};

template <bool Needed, class T, int Tag = 0>
using MemberIf = std::conditional_t<Needed, T, Unused<Tag>>;

/// The same for a member that is made from arguments.
struct Unneeded {
    template <class First, class Second>
    Unneeded(const First& /*first*/, const Second& /*second*/) {}
};

/// Room for one `T`, built in place from a function's result. Unlike std::optional it needs no move constructor,
/// and keeps no flag for a type that has nothing to destroy.
template <class T>
class Slot {
public:
    Slot() {}  // NOLINT(modernize-use-equals-default): defaulted, it would be deleted by the union
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot() { clear(); }

    template <class Make>
    T& fill(const Make& make) {
        clear();
        T* made = ::new (static_cast<void*>(std::addressof(value_))) T(make());
        if constexpr (!trivial) {
            full_ = true;
        }
        return *made;
    }

    void clear() {
        if constexpr (!trivial) {
            if (full_) {
                full_ = false;
// g++ 16 cannot follow the flag, and takes this for a use of a value that was destroyed before.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
                value_.~T();
#pragma GCC diagnostic pop
            }
        }
    }

    T& operator*() { return value_; }
    const T& operator*() const { return value_; }

private:
    static constexpr bool trivial = std::is_trivially_destructible_v<T>;

    union {
        T value_;
    };
    [[no_unique_address]] MemberIf<!trivial, bool> full_{};
};

}  // namespace backtrack::detail
