#include <algorithm>

#include "backtrack/analysis/check.hpp"
#include "support/catch.hpp"

namespace check_generators_test {

using namespace backtrack;

namespace {

using Word = std::vector<int>;

/// Words of four digits from 0 to 2, in which neighbours differ.
struct ChangingWords {
    static Word root() { return {}; }
    static bool is_solution(const Word& word) { return word.size() == 4; }
    static auto moves(const Word& word) { return std::views::iota(0, is_solution(word) ? 0 : 3); }
    static std::optional<Word> child(Word word, int digit) {
        word.push_back(digit);
        return std::ranges::adjacent_find(word) == word.end() ? std::optional(word) : std::nullopt;
    }
};

using Change = std::function<Word(const Word&)>;

Word same(const Word& word) { return word; }
Word backwards(const Word& word) { return {word.rbegin(), word.rend()}; }

analysis::CheckReport check_with(const Change& form, const Change& generator, std::uint64_t nodes = 10'000) {
    return analysis::check(search(ChangingWords()).up_to(form, {backwards, generator}), {.node_limit = nodes});
}

std::string fault_with(const Change& form, const Change& generator) {
    const analysis::CheckReport report = check_with(form, generator);
    REQUIRE(report.findings.size() == 1);
    CHECK(report.findings.front().fault == analysis::Fault::wrong_generator);
    CHECK(report.findings.front().path.size() == 4);
    return report.findings.front().explanation;
}

}  // namespace

TEST_CASE("check tests the form and the generators of up_to") {
    const auto rotated = [](const Word& word) { return Word{word[1], word[2], word[3], word[0]}; };
    const auto constant = [](const Word&) { return Word{0, 1, 0, 1}; };
    CHECK(check_with(same, backwards).findings.empty());
    CHECK(fault_with(same, rotated) == "generator 2 turns this solution into something that is none");
    CHECK(fault_with(same, constant) == "generator 2 turns these two solutions into the same one");
    CHECK(fault_with(constant, backwards) == "these two solutions have the same form");
    CHECK_THAT(render(check_with(same, backwards, 10)), containing("generators of 'up_to' were not checked"));
}

}  // namespace check_generators_test
