#pragma once

// The part of a `Subject` that knows the problem's types.

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/analysis/captions.hpp"
#include "backtrack/analysis/detail/erased.hpp"
#include "backtrack/analysis/detail/model_check_navigator.hpp"
#include "backtrack/detail/owners.hpp"

namespace backtrack::analysis::detail {

using backtrack::detail::make_unique_as;

template <class P>
class TypedEventReader final : public EventReader {
public:
    explicit TypedEventReader(const Captions<P>& captions) : captions_(captions) {}

    [[gnu::cold]] ErasedEvent read(const void* event) override {
        event_ = static_cast<const EventOf<P>*>(event);
        while (!path_.empty() && path_.size() >= event_->depth) {
            path_.pop_back();
        }
        if (event_->move != nullptr) {
            path_.push_back(*event_->move);
        }
        return {event_->kind, event_->depth, event_->pruner, {}, {}};
    }

    [[gnu::cold]] std::string move_caption() const override { return caption(captions_, *event_->move); }

    [[gnu::cold]] std::string node_caption() const override {
        return captions_.node ? captions_.node({path_, *event_->state}) : printed(*event_->state);
    }

    [[gnu::cold]] Picture picture() override {
        if (!captions_.picture || (event_->state == nullptr && event_->move == nullptr)) {
            return {};
        }
        while (nodes_.size() > event_->depth) {
            nodes_.pop_back();
        }
        if (event_->state == nullptr) {
            return captions_.picture(nodes_.back(), event_->move);
        }
        nodes_.push_back({path_, *event_->state});
        return captions_.picture(nodes_.back(), nullptr);
    }

private:
    std::vector<SolutionOf<P>> nodes_;  ///< from the root to the last that was pictured
    const Captions<P>& captions_;
    const EventOf<P>* event_ = nullptr;
    std::vector<MoveOf<P>> path_;  ///< the moves to the event
};

/// What is the same for every question, and so is compiled once for a model.
template <class M>
class ModelSubject : public SubjectSource {
public:
    [[gnu::cold]] ModelSubject(const M& model, const Captions<typename M::Problem>& captions)
        : parts_{model, captions} {}

    [[gnu::cold]] std::unique_ptr<EventReader> event_reader() const final {
        return make_unique_as<EventReader, TypedEventReader<typename M::Problem>>(parts_.captions);
    }
    [[gnu::cold]] std::unique_ptr<Navigator> navigator(const Settings& settings) const final {
        return make_unique_as<Navigator, backtrack::detail::ModelNavigator<M>>(parts_.model, settings);
    }
    [[gnu::cold]] std::unique_ptr<CheckNavigator> check_navigator(const Settings& settings) const final {
        return make_unique_as<CheckNavigator, ModelCheckNavigator<M>>(parts_, settings);
    }

protected:
    [[gnu::cold, gnu::noinline]] ~ModelSubject() = default;

    SubjectParts<M> parts_;
};

template <class M, class Q>
class TypedSubject final : public ModelSubject<M> {
public:
    // NOLINTNEXTLINE(modernize-pass-by-value): a copy alone is less to compile
    [[gnu::cold]] TypedSubject(const M& model, const Q& question, const Captions<typename M::Problem>& captions)
        : ModelSubject<M>(model, captions), question_(question) {
        if constexpr (Q::kind == Kind::minimize || Q::kind == Kind::maximize) {
            this->parts_.cost = [this](const typename M::State& state) {
                const CostValue cost = question_.cost(state);
                return Q::kind == Kind::minimize ? cost : -cost;
            };
        }
    }

    [[gnu::cold]] Result run(const Settings& settings) const override {
        return result_of(question_.ask(backtrack::detail::Access::make(this->parts_.model, settings)));
    }

private:
    Q question_;
};

}  // namespace backtrack::analysis::detail
