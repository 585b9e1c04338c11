#include <cstddef>
#include <cstdint>
#include <sstream>

#include "backtrack/input_error.hpp"
#include "fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    std::istringstream input(std::string(reinterpret_cast<const char*>(bytes), size));
    try {
        fuzz::read(input);
    } catch (const backtrack::InputError& error) {
        fuzz::expect(error.line() <= size + 1, "a fault's line is in the input");
    }
    return 0;
}
