#include "values.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace backtrack::python {

namespace {

/// It runs no Python code, and looks at only the first few items of a sequence.
// NOLINTNEXTLINE(misc-no-recursion): `levels` falls
std::size_t bytes_within(PyObject* object, int levels) {
    constexpr std::size_t header = 32;
    constexpr std::size_t per_entry = 64;
    constexpr std::size_t any_other = 256;
    constexpr Py_ssize_t most_items_seen = 4;
    if (object == Py_None || PyBool_Check(object)) {
        return 0;
    }
    if (PyLong_Check(object) || PyFloat_Check(object)) {
        return header;
    }
    if (PyTuple_Check(object) || PyList_Check(object)) {
        const Py_ssize_t size = PySequence_Fast_GET_SIZE(object);
        const Py_ssize_t seen = levels == 0 ? 0 : std::min(size, most_items_seen);
        std::size_t bytes = 0;
        for (Py_ssize_t item = 0; item < seen; ++item) {
            bytes += bytes_within(PySequence_Fast_GET_ITEM(object, item), levels - 1);
        }
        return 2 * header + size * sizeof(PyObject*) + (seen == 0 ? 0 : bytes * size / seen);
    }
    if (PyUnicode_Check(object) || PyBytes_Check(object)) {
        return 2 * header + (PyBytes_Check(object) ? PyBytes_Size(object) : PyUnicode_GetLength(object));
    }
    return any_other + per_entry * (PyAnySet_Check(object) ? PySet_Size(object)
                                    : PyDict_Check(object) ? PyDict_Size(object)
                                                           : 0);
}

double cost_part_of(nb::handle number) {
    constexpr std::int64_t largest_exact = std::int64_t{1} << 53;
    if (PyIndex_Check(number.ptr()) != 0) {
        const std::int64_t whole = integer_of(number, "a cost or a bound");
        if (whole > largest_exact || whole < -largest_exact) {
            throw std::invalid_argument("a cost or a bound that is an integer must be from -2**53 to 2**53");
        }
        return static_cast<double>(whole);
    }
    if (PyNumber_Check(number.ptr()) == 0) {
        throw_type_error("a cost or a bound must be a number or a tuple of numbers, not " + type_name_of(number));
    }
    return PyFloat_AsDouble(owned(guarded([&] { return PyNumber_Float(number.ptr()); })).ptr());
}

}  // namespace

std::size_t bytes_in(nb::handle object) { return bytes_within(object.ptr(), 2); }

bool seem_equal(nb::handle left, nb::handle right) {
    return left.is(right) ||
           call(nb::module_::import_("backtrack._problem").attr("seem_equal"), left, right).is(Py_True);
}

nb::object State::deep_copy(nb::handle object) { return call(nb::module_::import_("copy").attr("deepcopy"), object); }

Key::Key(nb::object object) : object_(std::move(object)) {
    if (Py_TYPE(object_.ptr())->tp_hash == PyObject_HashNotImplemented) {
        throw_type_error("a table's key must be hashable, and a " + type_name_of(object_) +
                         " is not; return a tuple or a frozenset");
    }
    const Py_hash_t hash = guarded([this] { return PyObject_Hash(object_.ptr()); });
    if (hash == -1) {
        throw_python_error();
    }
    hash_ = static_cast<std::uint64_t>(hash);
}

void sort_keys(std::vector<std::pair<Ordered, std::size_t>>& keys) {
    const auto is_before = [](const auto& one, const auto& other) {
        return one.second < other.second ? !(other.first < one.first) : one.first < other.first;
    };
    std::ranges::make_heap(keys, is_before);
    std::ranges::sort_heap(keys, is_before);
}

detail::CostValue cost_of(nb::handle cost) {
    if (!PyTuple_Check(cost.ptr())) {
        return cost_part_of(cost);
    }
    std::vector<long double> parts;
    for (const nb::handle part : nb::borrow<nb::tuple>(cost)) {
        parts.push_back(cost_part_of(part));
    }
    if (parts.empty()) {
        throw std::invalid_argument("a cost or a bound must not be an empty tuple");
    }
    return detail::CostValue(parts);
}

}  // namespace backtrack::python
