#pragma once

#include <istream>
#include <stdexcept>
#include <string>

#include "backtrack/input_error.hpp"

namespace fuzz {

/// Each fuzzer defines this: it reads all of `input`, and checks the result. Only `InputError` may leave it.
void read(std::istream& input);

/// Ends the run, and so saves the input, unless `promise` was kept.
inline void expect(bool kept, const char* promise) {
    if (!kept) {
        throw std::logic_error(std::string("not true: ") + promise);
    }
}

/// Calls `check` with each instance of a reader that goes on after a faulty one.
template <class Reader, class Check>
void read_all(Reader& reader, const Check& check) {
    for (int faults = 0;;) {
        try {
            const auto instance = reader.next();
            if (!instance) {
                return;
            }
            check(*instance);
        } catch (const backtrack::InputError&) {
            expect(++faults < 1'000'000, "reading goes on past a faulty instance");
        }
    }
}

}  // namespace fuzz
