#include "backtrack/count.hpp"

#include "backtrack/bits.hpp"
#include "support/catch.hpp"

using namespace backtrack;

TEST_CASE("a count is exact past 64 bits and never wraps") {
    const Count big = Count(UINT64_MAX) + 1;
    CHECK(to_string(big) == "18446744073709551616");
    CHECK(to_string(Count()) == "0");
    CHECK(big > UINT64_MAX);
    CHECK_THROWS_AS(static_cast<std::uint64_t>(big), std::overflow_error);
    CHECK_FALSE((big * UINT64_MAX).overflowed());
    CHECK((big * big).overflowed());
    CHECK((big * big + 1).overflowed());
    CHECK_THROWS_AS(Count(-1), std::domain_error);
}

TEST_CASE("bits come lowest first, up to the word's full width") {
    const auto all = [](auto range) {
        std::vector<std::uint64_t> values;
        for (const auto value : range) {
            values.push_back(static_cast<std::uint64_t>(value));
        }
        return values;
    };
    CHECK(all(set_bits(0x8000000AU)) == std::vector<std::uint64_t>{2, 8, 0x80000000});
    CHECK(all(bit_indices(std::uint64_t{1} << 63 | 1U)) == std::vector<std::uint64_t>{0, 63});
    CHECK(all(set_bits(0U)).empty());
    CHECK(low_bits<std::uint32_t>(32) == UINT32_MAX);
    CHECK(low_bits<std::uint32_t>(0) == 0);
}
