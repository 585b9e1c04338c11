#include "backtrack/cp/domains.hpp"

#include <stdexcept>

#include "journal.hpp"

namespace backtrack::cp {

using detail::clamped;
using detail::View;

View Domains::view_of(IntVar x) const {
    const View view = views_->at(x.index);
    if (store_->journal != nullptr) {
        store_->journal->note_use(view.variable);
    }
    return view;
}

Value Domains::min(IntVar x) const {
    const View view = view_of(x);
    return (*store_)[view.variable].min + view.offset;
}

Value Domains::max(IntVar x) const {
    const View view = view_of(x);
    return (*store_)[view.variable].max + view.offset;
}

std::uint64_t Domains::size(IntVar x) const { return (*store_)[view_of(x).variable].size(); }

bool Domains::contains(IntVar x, Value value) const {
    const View view = view_of(x);
    return store_->contains(view.variable, clamped(value) - view.offset);
}

Value Domains::next(IntVar x, Value value) const {
    const View view = view_of(x);
    return value > max(x) ? value_limit + 1 : store_->next(view.variable, clamped(value) - view.offset) + view.offset;
}

Value Domains::operator[](IntVar x) const {
    if (!is_fixed(x)) {
        throw std::logic_error("the value of a variable that is not fixed was asked for");
    }
    return min(x);
}

bool Domains::note(bool succeeded) {
    failed_ = failed_ || !succeeded;
    return succeeded;
}

bool Domains::set_min(IntVar x, Value least) {
    const View view = view_of(x);
    return note(store_->set_min(view.variable, clamped(least) - view.offset));
}

bool Domains::set_max(IntVar x, Value greatest) {
    const View view = view_of(x);
    return note(store_->set_max(view.variable, clamped(greatest) - view.offset));
}

bool Domains::remove(IntVar x, Value value) {
    const View view = view_of(x);
    return note(store_->remove(view.variable, clamped(value) - view.offset));
}

}  // namespace backtrack::cp
