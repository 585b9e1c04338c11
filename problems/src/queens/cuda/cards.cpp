#include "backtrack/problems/queens/cards.hpp"

#include <vector>

#include "counter.hpp"

namespace backtrack::queens::detail {

namespace {

class Card final : public Accelerator<Halves::State> {
public:
    Card(int index, int n, bool is_ranked) : counter_(index), n_(n), is_ranked_(is_ranked) {}

    std::string name() const override { return counter_.name(); }

    std::optional<std::vector<Count>> multiplicities(std::span<const Halves::State> solutions,
                                                     const std::function<bool()>& gives_up) override {
        std::vector<Division> divisions;
        for (const Halves::State& s : solutions) {
            divisions.push_back(division_of(n_, s, is_ranked_));
        }
        return counter_.count(divisions, gives_up);
    }

private:
    gpu::Counter counter_;
    int n_;
    bool is_ranked_;
};

}  // namespace

Accelerators<Halves::State> open_cards(int n, bool is_ranked) {
    Accelerators<Halves::State> cards;
    for (int index = 0, count = gpu::count_cards(); index < count; ++index) {
        cards.push_back(std::make_unique<Card>(index, n, is_ranked));
    }
    return cards;
}

}  // namespace backtrack::queens::detail
