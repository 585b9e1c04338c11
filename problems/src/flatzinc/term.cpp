#include "term.hpp"

#include <array>
#include <charconv>
#include <stdexcept>

#include "backtrack/problems/text/fields.hpp"

namespace backtrack::flatzinc {

namespace {

template <class List, class Item>
List each_as(const std::vector<Term>& items, Item (Term::*convert)() const) {
    List list;
    list.reserve(items.size() + 1);
    for (const Term& item : items) {
        list.push_back((item.*convert)());
    }
    return list;
}

}  // namespace

void Term::refuse(const std::string& wanted) const {
    if (kind == Kind::annotation) {
        throw std::invalid_argument(text::excerpt(parts->name) + " has not been declared");
    }
    constexpr std::array<const char*, 10> kinds{
        "an integer", "a Boolean", "an integer variable", "a Boolean variable", "a set", "an array", "",
        "a float",    "a string",  "a float variable"};
    throw std::invalid_argument("expected " + wanted + ", but found " + kinds.at(static_cast<std::size_t>(kind)));
}

cp::Value Term::constant() const {
    if (kind != Kind::integer && kind != Kind::boolean) {
        refuse("a constant");
    }
    return value;
}

cp::Expression Term::number() const {
    if (kind > Kind::boolean_variable) {
        refuse("an integer or a variable");
    }
    return is_variable() ? cp::Expression(variable()) : cp::Expression(value);
}

cp::Constraint Term::truth() const {
    if (kind == Kind::boolean) {
        return value != 0 ? cp::all_of({}) : cp::any_of({});
    }
    if (kind != Kind::boolean_variable) {
        refuse("a Boolean");
    }
    return cp::BoolVar{variable()};
}

const std::vector<cp::Range>& Term::set() const {
    if (kind != Kind::set) {
        refuse("a set");
    }
    return parts->ranges;
}

const std::vector<Term>& Term::items() const {
    if (kind != Kind::array) {
        refuse("an array");
    }
    return parts->items;
}

double Term::real() const {
    if (kind != Kind::real) {
        return static_cast<double>(constant());
    }
    double number = 0;
    const char* const end = parts->name.data() + parts->name.size();
    if (const auto [stop, error] = std::from_chars(parts->name.data(), end, number);
        error != std::errc() || stop != end) {
        throw std::invalid_argument(stop != end ? text::excerpt(parts->name) + " is not a number"
                                                : "the number " + parts->name + " is out of range");
    }
    return number;
}

std::vector<cp::Value> Term::constants() const { return each_as<std::vector<cp::Value>>(items(), &Term::constant); }
cp::Expressions Term::numbers() const { return each_as<cp::Expressions>(items(), &Term::number); }
cp::Constraints Term::truths() const { return each_as<cp::Constraints>(items(), &Term::truth); }

}  // namespace backtrack::flatzinc
