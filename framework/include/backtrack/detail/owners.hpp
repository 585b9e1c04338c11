#pragma once

// Owning pointers that compile quickly. For each type, std::make_shared instantiates some forty functions, and a
// std::unique_ptr some twenty-five. A search has a new type for each rule that is added to it.

#include <memory>
#include <utility>

namespace backtrack::detail {

/// Calls `destroy(object)` when its last copy goes, or at once if it cannot be made.
class SharedOwner {
public:
    SharedOwner(void* object, void (*destroy)(void*));
    explicit SharedOwner(std::shared_ptr<const void> pointer) : pointer_(std::move(pointer)) {}
    SharedOwner(const SharedOwner& other) noexcept;
    SharedOwner& operator=(const SharedOwner& other) noexcept;
    ~SharedOwner();

private:
    std::shared_ptr<const void> pointer_;
};

/// As std::shared_ptr<T>, but never null.
template <class T>
class Shared {
public:
    /// Owns `made`, which came from `new`.
    template <class Made>
    explicit Shared(Made* made) : object_(made), owner_(made, destroy<Made>) {}

    template <class Made>
    Shared(const std::shared_ptr<Made>& made) : object_(made.get()), owner_(made) {}

    T* get() const { return object_; }
    T& operator*() const { return *object_; }
    T* operator->() const { return object_; }

private:
    template <class Made>
    [[gnu::cold]] static void destroy(void* made) {
        delete static_cast<Made*>(made);
    }

    T* object_;
    SharedOwner owner_;
};

/// As std::make_unique<Derived>, with only the pointer to `Base` instantiated.
template <class Base, class Derived, class... Arguments>
std::unique_ptr<Base> make_unique_as(Arguments&&... arguments) {
    return std::unique_ptr<Base>(new Derived(std::forward<Arguments>(arguments)...));
}

}  // namespace backtrack::detail
