#include "interpreter.hpp"

#include <unistd.h>

#include <stdexcept>
#include <string_view>

#include "call.hpp"

namespace backtrack::python {

void sleep_for_ever() {
    for (;;) {
        ::pause();
    }
}

void throw_python_error() {
    if (PyErr_ExceptionMatches(PyExc_Exception) == 0) {
        Call::interrupt_current();
    }
    throw nb::python_error();
}

void throw_type_error(const std::string& message) { throw nb::type_error(message.c_str()); }

void require_end_of_iterator() {
    if (PyErr_Occurred() != nullptr) {
        if (PyErr_ExceptionMatches(PyExc_StopIteration) == 0) {
            throw_python_error();
        }
        PyErr_Clear();
    }
}

bool compare(nb::handle left, nb::handle right, int operation) {
    const nb::object result = owned(guarded([&] { return PyObject_RichCompare(left.ptr(), right.ptr(), operation); }));
    const int truth = guarded([&] { return PyObject_IsTrue(result.ptr()); });
    if (truth < 0) {
        throw_python_error();
    }
    return truth != 0;
}

bool checked_truth(nb::handle result, nb::handle function) {
    if (std::string_view(Py_TYPE(result.ptr())->tp_name).starts_with("numpy.bool")) {
        return compare(result, Py_True, Py_EQ);
    }
    throw_type_error(name_of(function) + " must return True or False, and returned " +
                     (result.is_none()
                          ? "None; is a `return` missing?"
                          : "a value of type " + type_name_of(result) + "; write bool(...) if that is meant"));
}

std::int64_t integer_of(nb::handle number, const char* what) {
    if (PyIndex_Check(number.ptr()) == 0) {
        throw_type_error(std::string(what) + " must be an integer, not " + type_name_of(number));
    }
    int overflow = 0;
    const std::int64_t value = guarded([&] { return PyLong_AsLongLongAndOverflow(number.ptr(), &overflow); });
    if (overflow != 0) {
        throw std::invalid_argument(std::string(what) + " must fit in 64 bits");
    }
    if (value == -1 && PyErr_Occurred() != nullptr) {
        throw_python_error();
    }
    return value;
}

std::string text_of(nb::handle value) {
    const nb::object text = owned(guarded([&] { return PyObject_Str(value.ptr()); }));
    const auto bytes = nb::borrow<nb::bytes>(owned(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "backslashreplace")));
    return {bytes.c_str(), bytes.size()};
}

nb::object text_object(std::string_view text) {
    return owned(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

std::string name_of(nb::handle function) { return text_of(nb::getattr(function, "__qualname__", function)); }

std::string type_name_of(nb::handle value) { return text_of(value.type().attr("__name__")); }

}  // namespace backtrack::python
