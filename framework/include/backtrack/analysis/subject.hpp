#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/analysis/captions.hpp"
#include "backtrack/analysis/detail/erased.hpp"
#include "backtrack/analysis/detail/model_navigator.hpp"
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
    [[gnu::noinline]] Subject(const S& search, Q question = {}, Captions<typename S::ProblemType> captions = {})
        : erased_{Q::kind,
                  InPlaceProblem<typename S::ProblemType>,
                  detail::has_equality<StateOf<typename S::ProblemType>>(),
                  ProblemWithMultiplicity<typename S::ProblemType>,
                  Access::model(search).labels,
                  Access::settings(search)} {
        using Model = std::remove_cvref_t<decltype(Access::model(search))>;
        using SubjectParts = detail::SubjectParts<Model, Q>;
        const auto parts =
            std::make_shared<const SubjectParts>(SubjectParts{Access::model(search), std::move(question), std::move(captions)});
        erased_.run = [parts](const detail::Settings& settings) { return run(*parts, settings); };
        erased_.observe = [parts](detail::Settings settings, const detail::ErasedObserver& observer) {
            return observe(*parts, std::move(settings), observer);
        };
        erased_.at_root = [parts] {
            return std::make_unique<detail::ModelNavigator<Model, Q>>(*parts, parts->model.problem->root(), 0);
        };
    }

private:
    friend detail::Erased& detail::erased(Subject& subject);
    friend const detail::Erased& detail::erased(const Subject& subject);

    using Access = backtrack::detail::Access;

    template <class SubjectParts>
    [[gnu::cold]] static detail::Result run(const SubjectParts& parts, const detail::Settings& settings) {
        return detail::result_of(parts.question.ask(Access::make(parts.model, settings)));
    }

    template <class M, class Q>
    [[gnu::cold]] static detail::Result observe(const detail::SubjectParts<M, Q>& parts, detail::Settings settings,
                                              const detail::ErasedObserver& observer) {
        std::vector<typename M::Move> path;
        settings.observer = [&](const void* erased_event) {
            const auto& event = *static_cast<const EventOf<typename M::Problem>*>(erased_event);
            const auto& captions = parts.captions;
            while (!path.empty() && path.size() >= event.depth) {
                path.pop_back();
            }
            if (event.move != nullptr) {
                path.push_back(*event.move);
            }
            observer(
                {event.kind, event.depth, event.pruner, [&] { return detail::caption(captions, *event.move); },
                 [&] { return captions.node ? captions.node({path, *event.state}) : detail::printed(*event.state); }});
        };
        return run(parts, settings);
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
