#include "backtrack/analysis/subject.hpp"

#include <memory>
#include <utility>

namespace backtrack::analysis {

Subject::Subject(Traits traits, const std::vector<detail::Label>& labels, const detail::Settings& settings,
                 const std::vector<Method>& methods, const Source& source)
    : erased_{traits.kind, traits.in_place, traits.has_equality, traits.has_multiplicity, traits.has_recount, labels,
              settings,    methods} {
    using detail::Settings;
    erased_.run = [source](const Settings& chosen) { return source->run(chosen); };
    erased_.navigator = [source](const Settings& chosen) { return source->navigator(chosen); };
    erased_.check_navigator = [source](const Settings& chosen) { return source->check_navigator(chosen); };
    erased_.observe = [source](Settings chosen, const detail::ErasedObserver& observer) {
        const std::unique_ptr<detail::EventReader> reader = source->event_reader();
        chosen.observer = [&](const void* typed) {
            detail::ErasedEvent event = reader->read(typed);
            event.move = [&] { return reader->move_caption(); };
            event.node = [&] { return reader->node_caption(); };
            observer(event);
        };
        return source->run(chosen);
    };
}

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

}  // namespace backtrack::analysis
