#pragma once

// Calls into Python that are safe to make from within the engine. All need the interpreter's lock, the GIL.

#include <nanobind/nanobind.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace backtrack::python {

namespace nb = nanobind;

[[noreturn]] void sleep_for_ever();

/// Makes a call of Python's C interface. An interpreter before 3.14 that is shutting down ends a daemon thread by
/// unwinding its stack, which would abort the process at the engine's first `catch (...)`. Here it sleeps instead.
template <class Call>
auto guarded(const Call& call) {
    try {
        return call();
    } catch (...) {
        sleep_for_ever();
    }
}

/// Lets other Python threads run while it lives.
class WithoutLock {
public:
    WithoutLock() : state_(PyEval_SaveThread()) {}
    WithoutLock(const WithoutLock&) = delete;
    WithoutLock& operator=(const WithoutLock&) = delete;
    ~WithoutLock() {
        guarded([this] { PyEval_RestoreThread(state_); });
    }

private:
    PyThreadState* state_;
};

/// Throws the exception that Python has set.
[[noreturn]] void throw_python_error();

[[noreturn]] void throw_type_error(const std::string& message);

/// Owns what a function of the C interface has returned, and throws if that is null.
inline nb::object owned(PyObject* result) {
    if (result == nullptr) {
        throw_python_error();
    }
    return nb::steal(result);
}

/// Most of a search's time goes here, so a plain function or method is entered without the general dispatch.
template <class... Arguments>
nb::object call(nb::handle function, const Arguments&... arguments) {
    PyObject* callee = function.ptr();
    std::array<PyObject*, 1 + sizeof...(Arguments)> stack{nullptr, arguments.ptr()...};
    std::size_t first = 1;
    if (PyMethod_Check(callee)) {
        stack[--first] = PyMethod_GET_SELF(callee);
        callee = PyMethod_GET_FUNCTION(callee);
    }
    const vectorcallfunc enter =
        PyFunction_Check(callee) ? reinterpret_cast<PyFunctionObject*>(callee)->vectorcall : PyObject_Vectorcall;
    return owned(guarded([&] { return enter(callee, stack.data() + first, stack.size() - first, nullptr); }));
}

/// Throws unless an iterator that gave no item has simply ended.
void require_end_of_iterator();

/// Null at the end. `iterator` must be one.
inline nb::object next_of(nb::handle iterator) {
    PyObject* const item = guarded([&] { return Py_TYPE(iterator.ptr())->tp_iternext(iterator.ptr()); });
    if (item == nullptr) {
        require_end_of_iterator();
    }
    return nb::steal(item);
}

/// `operation` is `Py_LT`, say.
bool compare(nb::handle left, nb::handle right, int operation);

/// What `function` has returned, which must be a bool of Python or NumPy. None, a number or a generator is more often
/// a mistake than a truth.
bool checked_truth(nb::handle result, nb::handle function);

inline bool truth_of(nb::handle result, nb::handle function) {
    return result.ptr() == Py_True || (result.ptr() != Py_False && checked_truth(result, function));
}

/// An int, or anything with `__index__`. `what` names it in a message.
std::int64_t integer_of(nb::handle number, const char* what);

/// `str(value)` in UTF-8.
std::string text_of(nb::handle value);

/// Bytes that are no UTF-8 are replaced.
nb::object text_object(std::string_view text);

/// Of a function, for a message.
std::string name_of(nb::handle function);

std::string type_name_of(nb::handle value);

}  // namespace backtrack::python
