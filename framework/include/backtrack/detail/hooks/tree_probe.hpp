#pragma once

#include <cstdint>
#include <memory>
#include <new>

#include "backtrack/detail/goals/goal.hpp"

namespace backtrack::detail {

/// Looks at any node of a goal's tree, for progress, fingerprints and shards. Those go where the search itself may
/// never go, so an exception from the user's code is not passed on: the node then seems to have no children.
class TreeProbe {
public:
    explicit TreeProbe(Goal& goal) : goal_(goal) {}

    /// See Worker.
    Children children(const Path& path, Bounded bounded, std::uint64_t first = 0) {
        return ask([&] { return worker_->children(path, bounded, first); });
    }
    double seconds_at(const Path& path) {
        return ask([&] { return worker_->seconds_at(path); });
    }

private:
    template <class Question>
    auto ask(const Question& question) -> decltype(question()) {
        if (!worker_) {
            worker_ = goal_.make_worker();
        }
        try {
            return question();
        } catch (const std::bad_alloc&) {
            throw;  // it says nothing of the tree, and must not get into a fingerprint
        } catch (...) {
            worker_.reset();
            return {};
        }
    }

    Goal& goal_;
    std::unique_ptr<Worker> worker_;
};

}  // namespace backtrack::detail
