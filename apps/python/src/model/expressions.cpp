#include "expressions.hpp"

#include <functional>
#include <stdexcept>
#include <string_view>

#include "model.hpp"

namespace backtrack::python {

namespace {

constexpr int deepest_expression = 500;
constexpr int deepest_array = 32;

template <class T>
const T* instance_of(nb::handle object) {
    const T* found = nullptr;
    return nb::try_cast(object, found, false) ? found : nullptr;
}

bool is_numpy_bool(nb::handle object) {
    return std::string_view(Py_TYPE(object.ptr())->tp_name).starts_with("numpy.bool");
}

bool is_array(nb::handle object) {
    return Py_TYPE(object.ptr())->tp_iter != nullptr && !PyUnicode_Check(object.ptr()) && !PyBytes_Check(object.ptr());
}

// NOLINTNEXTLINE(misc-no-recursion): to `deepest_array`
void for_each_item(nb::handle array, const std::function<void(nb::handle)>& use, int depth = 0) {
    if (!is_array(array) || depth == deepest_array) {
        throw_type_error("an array must be a list, a NumPy array or another iterable, not " + type_name_of(array));
    }
    if (PyDict_Check(array.ptr())) {
        throw_type_error("a dict is no array; give its .values()");
    }
    if (!PyList_Check(array.ptr()) && nb::hasattr(array, "columns")) {
        throw_type_error("a frame is no array; give its .to_numpy()");
    }
    const nb::object iterator = owned(guarded([&] { return PyObject_GetIter(array.ptr()); }));
    while (const nb::object item = next_of(iterator)) {
        is_array(item) ? for_each_item(item, use, depth + 1) : use(item);
    }
}

template <class T, class Convert>
cp::Array<T> array_of(nb::handle array, const Convert& convert) {
    cp::Array<T> items;
    for_each_item(array, [&](nb::handle item) { items.push_back(convert(item)); });
    return items;
}

/// 1 where C++ rounds `left / right` up, and Python down.
cp::Expression is_rounded_up(const cp::Expression& left, const cp::Expression& right) {
    const cp::Expression rest = left % right;
    if (right.summands().empty()) {
        return right.constant() > 0 ? rest < 0 : rest > 0;
    }
    return (rest < 0 && right > 0) || (rest > 0 && right < 0);
}

cp::Expression floor_quotient(const cp::Expression& left, const cp::Expression& right) {
    return left / right - is_rounded_up(left, right);
}

cp::Expression floor_remainder(const cp::Expression& left, const cp::Expression& right) {
    return left % right + right * is_rounded_up(left, right);
}

/// A negative power is a fraction in Python, so here it has no value, like a division by 0.
cp::Expression whole_power(const cp::Expression& base, const cp::Expression& exponent) {
    if (!exponent.summands().empty()) {
        return cp::pow(base, cp::maximum({exponent, 0}) / cp::Expression(exponent >= 0));
    }
    if (exponent.constant() < 0) {
        throw std::invalid_argument("a model has only integers, so an exponent cannot be negative");
    }
    return cp::pow(base, exponent);
}

/// NumPy then applies the operator to each element.
bool is_numpy_array(nb::handle object) { return is_array(object) && nb::hasattr(object, "__array_ufunc__"); }

using Binary = nb::object (*)(nb::handle left, nb::handle right);

template <auto Operation>
nb::object on_numbers(nb::handle left, nb::handle right) {
    Arguments given;
    return nb::cast(given.result(Operation(given.expression(left), given.expression(right))));
}

/// A division repeats its operands, so the size doubles with each that is nested. That allows about a dozen.
template <auto Operation>
nb::object divided(nb::handle left, nb::handle right) {
    constexpr int depth_of_division = 40;
    Arguments given;
    cp::Expression made = Operation(given.expression(left), given.expression(right));
    given.lineage.depth += depth_of_division;
    return nb::cast(given.result(std::move(made)));
}

template <int Sign>
nb::object added(nb::handle left, nb::handle right) {
    Arguments given;
    cp::Expression term = Sign > 0 ? given.expression(right) : -given.expression(right);
    const auto* const sum = instance_of<Expression>(left);
    return nb::cast(sum != nullptr ? sum->plus(std::move(term), given.lineage)
                                   : Expression(given.expression(left) + term, given.lineage));
}

nb::object multiplied(nb::handle left, nb::handle right) {
    Arguments given;
    const cp::Expression one = given.expression(left);
    const cp::Expression other = given.expression(right);
    const bool is_linear = one.summands().empty() || other.summands().empty();
    return nb::cast(Expression(one * other, is_linear ? given.lineage : given.lineage.nested()));
}

template <Constraint::Chain Kind>
nb::object chained(nb::handle left, nb::handle right) {
    Lineage lineage;
    const auto side = [&](nb::handle object) {
        Arguments given;
        cp::Constraint made = given.constraint(object);
        const auto* const known = instance_of<Constraint>(object);
        lineage.include(known != nullptr && known->chain == Kind ? given.lineage : given.lineage.nested());
        return made;
    };
    const cp::Constraint one = side(left);
    const cp::Constraint other = side(right);
    return nb::cast(Constraint(Kind == Constraint::Chain::all_of ? one && other : one || other, lineage, Kind));
}

nb::object differing(nb::handle left, nb::handle right) {
    Arguments given;
    return nb::cast(given.result(cp::odd_of({given.constraint(left), given.constraint(right)})));
}

void define(nb::class_<Expression>& type, const char* name, const char* reflected, Binary operation) {
    for (const bool is_reflected : {false, true}) {
        const auto apply = [=](nb::handle self, nb::handle other) {
            return is_numpy_array(other) ? nb::borrow(Py_NotImplemented)
                   : is_reflected        ? operation(other, self)
                                         : operation(self, other);
        };
        if (const char* const own = is_reflected ? reflected : name) {
            type.def(own, apply, nb::arg().none());
        }
    }
}

void define_operators(nb::class_<Expression>& type) {
    define(type, "__add__", "__radd__", added<1>);
    define(type, "__sub__", "__rsub__", added<-1>);
    define(type, "__mul__", "__rmul__", multiplied);
    define(type, "__floordiv__", "__rfloordiv__", divided<floor_quotient>);
    define(type, "__mod__", "__rmod__", divided<floor_remainder>);
    define(type, "__pow__", "__rpow__", divided<whole_power>);
    define(type, "__truediv__", "__rtruediv__", [](nb::handle /*left*/, nb::handle /*right*/) -> nb::object {
        throw_type_error("a model has only integers: write //, or multiply the other side");
    });
    define(type, "__eq__", nullptr, on_numbers<std::equal_to<>{}>);
    define(type, "__ne__", nullptr, on_numbers<std::not_equal_to<>{}>);
    define(type, "__le__", nullptr, on_numbers<std::less_equal<>{}>);
    define(type, "__lt__", nullptr, on_numbers<std::less<>{}>);
    define(type, "__ge__", nullptr, on_numbers<std::greater_equal<>{}>);
    define(type, "__gt__", nullptr, on_numbers<std::greater<>{}>);
    define(type, "__and__", "__rand__", chained<Constraint::Chain::all_of>);
    define(type, "__or__", "__ror__", chained<Constraint::Chain::any_of>);
    define(type, "__xor__", "__rxor__", differing);
    type.def("__neg__", [](const Expression& self) { return Expression(-self.value(), self.lineage); })
        .def("__pos__", [](const Expression& self) { return self; })
        .def("__abs__", [](const Expression& self) { return Expression(cp::abs(self.value()), self.lineage.nested()); })
        .def("__invert__",
             [](nb::handle self) {
                 Arguments given;
                 return given.result(!given.constraint(self));
             })
        .def("__bool__", [](const Expression& /*self*/) -> bool {
            throw_type_error(
                "an expression of a model is neither true nor false until it is solved. Write (a <= x) & (x <= b) for "
                "a <= x <= b; &, | and ~ for and, or and not; cp.minimum, cp.maximum, cp.all_of, cp.any_of and "
                "cp.member "
                "for min, max, all, any and in; and compare arrays one element at a time");
        });
}

}  // namespace

Lineage Lineage::nested() const {
    if (depth >= deepest_expression) {
        throw std::invalid_argument("an expression is nested too deeply; name a part with Model.define");
    }
    return {depth + 1, calls_python};
}

Expression::Expression(cp::Expression term, Lineage own_lineage)
    : lineage(own_lineage), terms_(std::make_shared<std::vector<cp::Expression>>()) {
    terms_->push_back(std::move(term));
}

Expression Expression::plus(cp::Expression term, const Lineage& of_term) const {
    // A variable keeps its list to itself, or it would keep a long sum alive.
    const bool may_share = size_ > 1 && size_ == terms_->size();
    Expression sum = may_share ? *this : Expression(value(), lineage);
    sum.terms_->push_back(std::move(term));
    ++sum.size_;
    sum.lineage.include(of_term);
    return sum;
}

cp::Expression Expression::value() const {
    cp::Expression sum = terms_->front();
    for (std::size_t term = 1; term < size_; ++term) {
        sum += (*terms_)[term];
    }
    return sum;
}

cp::Value Arguments::value(nb::handle object) {
    return is_numpy_bool(object) ? static_cast<cp::Value>(truth_of(object, object))
                                 : integer_of(object, "a number in a model");
}

cp::IntVar Arguments::variable(nb::handle object) {
    const auto* const found = instance_of<IntVar>(object);
    if (found == nullptr) {
        throw_type_error("a variable is needed, not " + type_name_of(object) +
                         "; Model.define makes one of an expression");
    }
    return found->variable;
}

cp::Expression Arguments::expression(nb::handle object) {
    const auto* const found = PyLong_Check(object.ptr()) ? nullptr : instance_of<Expression>(object);
    if (found == nullptr) {
        return value(object);
    }
    lineage.include(found->lineage);
    return found->value();
}

cp::Constraint Arguments::constraint(nb::handle object) {
    if (const auto* const found = instance_of<Constraint>(object)) {
        lineage.include(found->lineage);
        return found->constraint;
    }
    if (const auto* const found = instance_of<BoolVar>(object)) {
        return cp::BoolVar{found->variable};
    }
    if (!PyBool_Check(object.ptr()) && !is_numpy_bool(object)) {
        throw_type_error("a constraint is needed, not " + type_name_of(object) +
                         (is_array(object) ? "; cp.all_of makes one of several"
                                           : ". Around & and |, a comparison needs brackets: (x < 1) | (y < 1)"));
    }
    return truth_of(object, object);
}

cp::Expressions Arguments::expressions(nb::handle array) {
    return array_of<cp::Expression>(array, [this](nb::handle item) { return expression(item); });
}

cp::Constraints Arguments::constraints(nb::handle array) {
    return array_of<cp::Constraint>(array, [this](nb::handle item) { return constraint(item); });
}

cp::Values Arguments::values(nb::handle array) { return array_of<cp::Value>(array, value); }
cp::Variables Arguments::variables(nb::handle array) { return array_of<cp::IntVar>(array, variable); }

std::vector<cp::Range> Arguments::ranges(nb::handle pairs) {
    std::vector<cp::Range> made;
    for (const nb::handle pair : pairs) {
        const cp::Values ends = PyRange_Check(pair.ptr()) || !is_array(pair) ? cp::Values() : values(pair);
        if (ends.size() != 2) {
            throw_type_error(
                "each range must be a pair (min, max), which includes both; for single values, post cp.member");
        }
        made.push_back({ends[0], ends[1]});
    }
    return made;
}

void bind_expressions(nb::module_& module) {
    nb::class_<Expression> type(module, "Expression", "An integer that depends on the variables of a model.");
    define_operators(type);
    // Between NumPy's scalars, which then leave an operator to us, and its arrays, which do not.
    type.attr("__array_priority__") = -1;
    nb::class_<IntVar, Expression>(module, "IntVar", "A variable, as `Model.integer` makes it.")
        .def_ro("name", &IntVar::name)
        .def("__repr__", [](const IntVar& self) { return self.name; });
    module.def("variables_in", [](nb::handle array) {
        nb::list found;
        for_each_item(array, [&](nb::handle item) {
            Arguments::variable(item);
            found.append(item);
        });
        return found;
    });
    const nb::class_<BoolVar, IntVar> booleans(module, "BoolVar", "A variable that is 0 or 1, and also a constraint.");
    const nb::class_<Constraint, Expression> constraints(
        module, "Constraint", "A statement about variables, for `Model.post`. In a sum it counts as 1 or 0.");
}

}  // namespace backtrack::python
