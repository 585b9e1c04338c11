// The tutorial's problem: ways to pay an amount in coins. Try `coins count 200` and `coins solve 388`.

#include <algorithm>
#include <array>
#include <backtrack/cli/cli.hpp>
#include <span>

struct Coins {
    static constexpr std::array values{1, 2, 5, 10, 20, 50, 100, 200};

    int amount;

    struct State {
        int left;      // to pay
        int smallest;  // coins come in rising order, so that each way to pay has one path
    };

    State root() const { return {amount, 1}; }
    bool is_solution(const State& s) const { return s.left == 0; }
    std::span<const int> moves(const State& s) const {
        return {s.left > 0 ? std::ranges::find(values, s.smallest) : values.end(), values.end()};
    }
    State child(const State& s, int coin) const { return {s.left - coin, coin}; }
};

auto payments(int amount) {
    using State = Coins::State;
    return backtrack::search(Coins{amount})
        .prune_rest_if("too-large", [](const State& s, int coin) { return coin > s.left; })
        .prune_state_if("no-tens", [](const State& s) { return s.smallest >= 10 && s.left % 10 != 0; })
        .prune_state_if(
            "too-far",
            [](const State& s, const backtrack::Bounds& bounds) { return !bounds.can_finish_in((s.left + 199) / 200); })
        .order_by("largest", [](const State&, int coin) { return -coin; })
        .use_ordering("natural");
}

int main(int argc, char** argv) {
    namespace cli = backtrack::cli;
    const auto prepare = [](const cli::Instance& instance) {
        const auto search = payments(instance.number("AMOUNT"));
        return cli::Job{.solve = cli::optimizing(search, "coins", backtrack::analysis::Shortest{}),
                        .count = cli::counting(search),
                        .list = cli::listing(search)};
    };
    return cli::run(argc, argv,
                    {.name = "coins",
                     .parameters = {cli::number("AMOUNT", "what to pay", 0, 100'000)},
                     .strategies = {{"rising", "coins in rising order", prepare}}});
}
