#include "backtrack/analysis/subject.hpp"

#include <memory>
#include <utility>

namespace backtrack::analysis {

Subject::Subject(Traits traits, const std::vector<detail::Label>& labels, const detail::Settings& settings,
                 const std::vector<Method>& methods, const Source& source)
    : erased_{traits.kind,
              traits.in_place,
              traits.has_equality,
              traits.has_multiplicity,
              traits.has_recount,
              traits.has_generators,
              labels,
              settings,
              methods,
              source} {}

Subject::Subject(const Subject&) = default;
Subject::Subject(Subject&&) noexcept = default;
Subject& Subject::operator=(const Subject&) = default;
Subject& Subject::operator=(Subject&&) noexcept = default;
Subject::~Subject() = default;

Subject with_caveat(Subject subject, std::string caveat) {
    detail::erased(subject).caveat = std::move(caveat);
    return subject;
}

Subject in_classes_of(Subject subject, int size) {
    detail::erased(subject).class_size = size;
    return with_caveat(std::move(subject), "this is the tree of all solutions; the classes are a little over 1 in " +
                                               std::to_string(size) + " of those, and take about as long");
}

Subject detail::chosen_by_settings(Subject like, ChooseSubject choose) {
    class Chooser final : public SubjectSource {
    public:
        Chooser(Subject like, ChooseSubject choose) : like_(std::move(like)), choose_(std::move(choose)) {}

        Result run(const Settings& settings) const override { return source(settings, false).run(settings); }
        std::unique_ptr<EventReader> event_reader() const override { return erased(like_).source->event_reader(); }

        std::unique_ptr<Navigator> navigator(const Settings& settings) const override {
            return source(settings, false).navigator(settings);
        }

        std::unique_ptr<CheckNavigator> check_navigator(const Settings& settings) const override {
            return source(settings, true).check_navigator(settings);
        }

    private:
        const SubjectSource& source(const Settings& settings, bool is_for_check) const {
            return *erased(choose_(settings, is_for_check)).source;
        }

        Subject like_;
        ChooseSubject choose_;
    };
    erased(like).source = std::make_shared<const Chooser>(like, std::move(choose));
    return like;
}

Subject detail::timed_as(Subject subject, std::function<Result(const Settings&)> run) {
    erased(subject).whole_run = std::move(run);
    return subject;
}

}  // namespace backtrack::analysis
