#pragma once

#include <istream>
#include <stdexcept>
#include <string>

namespace fuzz {

/// Each fuzzer defines this: it reads all of `input`, and checks the result. Only `InputError` may leave it.
void read(std::istream& input);

/// Ends the run, and so saves the input, unless `promise` was kept.
inline void expect(bool kept, const char* promise) {
    if (!kept) {
        throw std::logic_error(std::string("not true: ") + promise);
    }
}

}  // namespace fuzz
