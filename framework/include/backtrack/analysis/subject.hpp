#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/analysis/captions.hpp"
#include "backtrack/analysis/detail/erased.hpp"
#include "backtrack/analysis/detail/model_check_navigator.hpp"
#include "backtrack/analysis/question.hpp"
#include "backtrack/search.hpp"

namespace backtrack::analysis {

class Subject;

namespace detail {
inline Erased& erased(Subject& subject);
inline const Erased& erased(const Subject& subject);
}  // namespace detail

/// What every analysis takes: a search, and the question that is asked of it. A search alone stands for its count.
class Subject {
public:
    template <AnySearch S, Question Q = Counting>
    Subject(const S& search, Q question = {}, Captions<typename S::ProblemType> captions = {})
        : Subject(detail::with_bound(search, question), question, captions, {}) {}

private:
    friend detail::Erased& detail::erased(Subject& subject);
    friend const detail::Erased& detail::erased(const Subject& subject);

    using Access = backtrack::detail::Access;

    struct WithBound {};

    template <class S, class Q>
    [[gnu::cold]] Subject(const S& search, const Q& question, Captions<typename S::ProblemType>& captions,
                          WithBound /*tag*/)
        : erased_{Q::kind,
                  InPlaceProblem<typename S::ProblemType>,
                  detail::has_equality<StateOf<typename S::ProblemType>>(),
                  ProblemWithMultiplicity<typename S::ProblemType>,
                  Access::model(search).labels,
                  Access::settings(search),
                  detail::methods_of<S>(question)} {
        using Model = std::remove_cvref_t<decltype(Access::model(search))>;
        const auto parts = std::make_shared<detail::SubjectParts<Model>>(
            detail::SubjectParts<Model>{Access::model(search), std::move(captions)});
        if constexpr (Q::kind == detail::Kind::minimize || Q::kind == detail::Kind::maximize) {
            parts->cost = [question](const typename Model::State& state) {
                const detail::CostValue cost = question.cost(state);
                return Q::kind == detail::Kind::minimize ? cost : -cost;
            };
        }
        erased_.run = [=](const detail::Settings& settings) {
            if constexpr (std::same_as<Q, Counting>) {
                return detail::result_of(detail::big_count(Access::make(parts->model, settings)));
            } else {
                return detail::result_of(question.ask(Access::make(parts->model, settings)));
            }
        };
        add_views(parts);
    }

    /// The same for every question, so it is compiled once for a search.
    template <class M>
    [[gnu::cold]] void add_views(const std::shared_ptr<detail::SubjectParts<M>>& parts) {
        erased_.observe = [parts, run = erased_.run](detail::Settings settings,
                                                     const detail::ErasedObserver& observer) {
            std::vector<typename M::Move> path;
            settings.observer = [&](const void* event) {
                tell(observer, *static_cast<const EventOf<typename M::Problem>*>(event), parts->captions, path);
            };
            return run(settings);
        };
        erased_.navigator = [parts](const detail::Settings& settings) -> std::unique_ptr<detail::Navigator> {
            return std::make_unique<backtrack::detail::ModelNavigator<M>>(parts->model, settings);
        };
        erased_.check_navigator = [parts](const detail::Settings& settings) -> std::unique_ptr<detail::CheckNavigator> {
            return std::make_unique<detail::ModelCheckNavigator<M>>(*parts, settings);
        };
    }

    /// `path` is brought up to date with the moves to the event.
    template <class P>
    [[gnu::cold]] static void tell(const detail::ErasedObserver& observer, const EventOf<P>& event,
                                   const Captions<P>& captions, std::vector<MoveOf<P>>& path) {
        while (!path.empty() && path.size() >= event.depth) {
            path.pop_back();
        }
        if (event.move != nullptr) {
            path.push_back(*event.move);
        }
        observer({event.kind, event.depth, event.pruner, [&] { return detail::caption(captions, *event.move); },
                  [&] { return captions.node ? captions.node({path, *event.state}) : detail::printed(*event.state); }});
    }

    detail::Erased erased_;
};

inline detail::Erased& detail::erased(Subject& subject) { return subject.erased_; }
inline const detail::Erased& detail::erased(const Subject& subject) { return subject.erased_; }

/// For a subject that only stands in for a run: `check` and `estimate` pass `caveat` on to the reader.
inline Subject with_caveat(Subject subject, std::string caveat) {
    detail::erased(subject).caveat = std::move(caveat);
    return subject;
}

}  // namespace backtrack::analysis
