// Types with nothing but what the concepts ask for. That every goal runs on them shows that it is enough.

#include <memory>

#include "backtrack/backtrack.hpp"
#include "support/catch.hpp"

using namespace backtrack;

namespace {

/// Copyable, and no more: no default constructor and no comparison.
template <int Tag>
class Opaque {
public:
    explicit Opaque(int value) : value_(std::make_shared<int>(value)) {}
    int value() const { return *value_; }

private:
    std::shared_ptr<int> value_;
};

using State = Opaque<0>;
using Move = Opaque<1>;

/// A single-pass range that can be neither copied nor moved, with a move-only iterator.
class Descent {
public:
    class Iterator {
    public:
        using value_type = Move;
        using difference_type = std::ptrdiff_t;

        explicit Iterator(int* left) : left_(left) {}
        Iterator(Iterator&&) = default;
        Iterator& operator=(Iterator&&) = default;

        Move operator*() const { return Move(*left_); }
        Iterator& operator++() {
            --*left_;
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t) const { return *left_ == 0; }

    private:
        int* left_;
    };

    explicit Descent(int from) : left_(from) {}
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;

    Iterator begin() { return Iterator(&left_); }
    std::default_sentinel_t end() { return {}; }

private:
    int left_;
};

/// The compositions of 5, of which there are 16.
struct Base {
    std::unique_ptr<int> total = std::make_unique<int>(5);

    State root() const { return State(*total); }
    bool is_solution(const State& left) const { return left.value() == 0; }
};

struct Listed : Base {
    Descent moves(const State& left) const { return Descent(left.value()); }
};

struct CopyingArchetype : Listed {
    State child(const State& left, const Move& part) const { return State(left.value() - part.value()); }
};

struct InPlaceArchetype : Base {
    using Move = ::Move;

    void for_each_move(const State& left, auto&& yield) const {
        for (int part = left.value(); part > 0; --part) {
            yield(Move(part));
        }
    }
    void apply(State& left, const Move& part) const { left = State(left.value() - part.value()); }
    void undo(State& left, const Move& part) const { left = State(left.value() + part.value()); }
};

struct NoUndo : Listed {
    void apply(State& left, const Move& part) const;
};

struct UndoesACopy : NoUndo {
    void undo(State left, const Move& part) const;
};

struct BothStyles : CopyingArchetype {
    void apply(State& left, const Move& part) const;
    void undo(State& left, const Move& part) const;
};

struct NotConst : Listed {
    State child(const State& left, const Move& part);
};

static_assert(CopyingProblem<CopyingArchetype> && !InPlaceProblem<CopyingArchetype>);
static_assert(InPlaceProblem<InPlaceArchetype> && !CopyingProblem<InPlaceArchetype>);
static_assert(!Problem<int> && !Problem<Base> && !Problem<Listed> && !Problem<NoUndo> && !Problem<UndoesACopy> &&
              !Problem<BothStyles> && !Problem<NotConst>);

template <class Merge>
concept Folds = requires(Search<CopyingArchetype> search, void (*step)(int&, const SolutionViewOf<CopyingArchetype>&)) {
    search.fold(0, step, Merge{});
};

static_assert(Folds<void (*)(int&, int)> && !Folds<std::plus<>>);

}  // namespace

TEMPLATE_TEST_CASE("the concepts ask for enough", "", CopyingArchetype, InPlaceArchetype) {
    const auto plain = search(TestType{}).order_by([](const State&, const Move& part) { return part.value(); });
    CHECK(plain.first().value()->moves.size() == 5);
    const auto natural = plain.use_ordering("natural");
    CHECK(natural.first().value()->moves.size() == 1);
    CHECK(natural.threads(2).count().value() == 16);
    CHECK(std::ranges::distance(natural.solutions()) == 16);
    CHECK(natural
              .fold(
                  0, [](int& sum, const auto& solution) { sum += solution.moves[0].value(); },
                  [](int& sum, int more) { sum += more; })
              .value() == 31);
}
