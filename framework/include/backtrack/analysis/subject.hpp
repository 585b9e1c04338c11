#pragma once

#include <string>
#include <vector>

#include "backtrack/analysis/captions.hpp"
#include "backtrack/analysis/detail/erased.hpp"
#include "backtrack/analysis/detail/typed_subject.hpp"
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
    Subject(const S& search, Q question = {}, const Captions<typename S::ProblemType>& captions = {})
        : Subject(detail::with_bound(search, question), question, captions, {}) {}

    Subject(const Subject&);
    Subject(Subject&&) noexcept;
    Subject& operator=(const Subject&);
    Subject& operator=(Subject&&) noexcept;
    ~Subject();

private:
    friend detail::Erased& detail::erased(Subject& subject);
    friend const detail::Erased& detail::erased(const Subject& subject);

    using Access = backtrack::detail::Access;
    using Source = backtrack::detail::Shared<const detail::SubjectSource>;

    struct WithBound {};

    /// The first members of an `Erased`.
    struct Traits {
        detail::Kind kind;
        bool in_place;
        bool has_equality;
        bool has_multiplicity;
        bool has_recount;
        bool has_generators;
    };

    template <class S, class Q, class P = typename S::ProblemType>
    [[gnu::cold]] Subject(const S& search, const Q& question, const Captions<P>& captions, WithBound /*tag*/)
        : Subject({Q::kind, InPlaceProblem<P>, detail::has_equality<StateOf<P>>(), ProblemWithMultiplicity<P>,
                   ProblemWithRecount<P>, backtrack::detail::ProblemOfClasses<P>},
                  Access::model(search).labels, Access::settings(search), detail::methods_of<S>(question),
                  Source(new detail::TypedSubject(Access::model(search), question, captions))) {}

    Subject(Traits traits, const std::vector<detail::Label>& labels, const detail::Settings& settings,
            const std::vector<Method>& methods, const Source& source);

    detail::Erased erased_;
};

inline detail::Erased& detail::erased(Subject& subject) { return subject.erased_; }
inline const detail::Erased& detail::erased(const Subject& subject) { return subject.erased_; }

/// For a subject that only stands in for a run: `check` and `estimate` pass `caveat` on to the reader.
Subject with_caveat(Subject subject, std::string caveat);

/// For a count of all solutions that stands in for a count of their classes, most of which have `size` members.
Subject in_classes_of(Subject subject, int size);

namespace detail {

/// The subject that it gives must last as long as this function does.
using ChooseSubject = std::function<const Subject&(const Settings& settings, bool is_for_check)>;

/// For a problem whose tree depends on which pruners are on. All the subjects have the types and labels of `like`.
Subject chosen_by_settings(Subject like, ChooseSubject choose);

/// For a subject that is one search of several that a run makes: a comparison times `run`.
Subject timed_as(Subject subject, std::function<Result(const Settings&)> run);

}  // namespace detail

}  // namespace backtrack::analysis
