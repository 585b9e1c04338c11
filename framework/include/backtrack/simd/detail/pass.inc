// The kernel of vector search. Highway includes this file once for each instruction set; see passes.hpp.

#include <hwy/highway.h>

#if HWY_TARGET & BACKTRACK_KERNEL_TARGETS

HWY_BEFORE_NAMESPACE();
namespace backtrack::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The few operations that generic vectors lack.
template <class T>
struct Machine {
    using Tag = hn::ScalableTag<T>;
    using Vector = hn::Vec<Tag>;
    using Mask = hn::Mask<Tag>;

    static constexpr std::size_t width = hn::MaxLanes(Tag());
    using Word = Lanes<T, width>;

    // Casts, not memcpy, which g++ does in halves through memory.
    static Vector vector(const Word& word) {
        return Vector{reinterpret_cast<decltype(Vector::raw)>(LaneAccess::raw(word))};
    }
    static void load(const T* from, Word& word) {
        auto& raw = LaneAccess::raw(word);
        raw = reinterpret_cast<std::remove_reference_t<decltype(raw)>>(hn::LoadU(Tag(), from).raw);
    }

    static Mask nonzero(const Word& word) { return hn::Ne(vector(word), hn::Zero(Tag())); }
    static Mask is_true(const typename Word::Mask& mask) { return hn::Eq(vector(mask.zeros()), hn::Zero(Tag())); }
    static std::size_t count(Mask mask) { return hn::CountTrue(Tag(), mask); }

    /// Moves the chosen lanes to the front. Below AVX-512 it shares one look-up between all words of a state;
    /// Highway 1.0's own Compress copies its table to the stack at each call under g++.
    class Packer {
    public:
#if HWY_TARGET & BACKTRACK_AVX512_TARGETS
        explicit Packer(Mask mask) : mask_(mask) {}

        void store(const Word& word, T* to) const { hn::StoreU(hn::Compress(vector(word), mask_), Tag(), to); }

    private:
        Mask mask_;
#else
        explicit Packer(Mask mask) {
            static_assert(width <= 8, "the table is indexed by one byte of the mask");
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(Tag(), mask, bits.data());
            order_ = hn::Load(Units(), packing_table<Unit, sizeof(T) / sizeof(Unit), width>[bits[0]].data());
        }

        void store(const Word& word, T* to) const {
            const auto units = hn::BitCast(Units(), vector(word));
#if HWY_TARGET == HWY_AVX2
            const auto packed = hn::TableLookupLanes(units, hn::IndicesFromVec(Units(), order_));
#else
            const auto packed = hn::TableLookupBytes(units, order_);
#endif
            hn::StoreU(hn::BitCast(Tag(), packed), Tag(), to);
        }

    private:
        using Unit = std::conditional_t<HWY_TARGET == HWY_AVX2, std::uint32_t, std::uint8_t>;
        using Units = hn::Repartition<Unit, Tag>;

        hn::Vec<Units> order_;
#endif
    };
};

/// Takes the lowest move of the last `pass_nodes` nodes of `block`. Children that have moves are packed into `next`,
/// and parents that have more back into `block`. There is no branch for a single node.
template <class M>
[[gnu::hot, gnu::flatten]] void pass(const M& model, std::uint64_t switched_off, Block<typename M::State>& block,
                                     Block<typename M::State>& next, PassCounters<M::size>& counters) {
    using T = typename M::Move;
    using Cpu = Machine<T>;
    using Word = typename Cpu::Word;
    using Layout = Members<typename M::State>;
    using State = typename WordState<typename M::State>::template With<Word>;
    using Rules = LaneRuleEvaluator<M, Word>;
    constexpr std::size_t words = Layout::words;

    // A copy cannot be changed by the stores below, so what depends on it alone is computed once.
    using Problem = typename M::Problem;
    constexpr bool small = std::is_trivially_copyable_v<Problem> && sizeof(Problem) <= 64;
    const std::conditional_t<small, Problem, const Problem&> problem = *model.problem;

    Rules rules(model, switched_off);
    State parent{};
    Layout::copy_shared(block.shared, parent);

    const std::size_t end = block.size;
    std::size_t kept = end - std::min(end, pass_nodes);
    std::size_t added = next.size;
    std::size_t nodes = 0;
    std::size_t solutions = 0;
    std::fill_n(&block.columns[words][end], Cpu::width, T{0});  // idle lanes have no moves

    for (std::size_t at = kept; at < end; at += Cpu::width) {
        const auto load = [&](Word& word, std::size_t column) HWY_ATTR { Cpu::load(&block.columns[column][at], word); };
        Word moves;
        load(moves, words);
        Layout::for_each_word(parent, load);
        Word siblings = moves & (moves - 1);
        const Word move = moves ^ siblings;

        typename Word::Mask allowed = moves != 0;
        auto alive = Cpu::nonzero(moves);
        if constexpr (Rules::judges_moves) {
            rules.on_move(parent, move, allowed, siblings);
            alive = Cpu::is_true(allowed);
        }

        const auto pack = [](const State& state, const Word& untried, auto chosen, auto& to, std::size_t& size)
                              HWY_ATTR {
                                  const typename Cpu::Packer packer(chosen);
                                  const auto store = [&](const Word& word, std::size_t column)
                                                         HWY_ATTR { packer.store(word, &to.columns[column][size]); };
                                  Layout::for_each_word(state, store);
                                  store(untried, words);
                                  size += Cpu::count(chosen);
                              };

        // A rule may be all that keeps the problem's functions from a depth that they cannot handle.
        if (!Rules::judges_moves || Cpu::count(alive) != 0) {
            const State child = problem.child(std::as_const(parent), move);
            if constexpr (Rules::judges_states) {
                rules.on_state(child, allowed);
                alive = Cpu::is_true(allowed);
            }
            if (!Rules::judges_states || Cpu::count(alive) != 0) {
                nodes += Cpu::count(alive);
                solutions += Cpu::count(hn::And(alive, Cpu::is_true(problem.is_solution(child))));
                const Word child_moves = problem.moves(child).word;
                pack(child, child_moves, hn::And(alive, Cpu::nonzero(child_moves)), next, added);
            }
        }
        pack(parent, siblings, Cpu::nonzero(siblings), block, kept);
    }

    // Not from the copy of the problem, which a shared member could point into.
    if (next.size == 0 && added != 0) {
        Layout::copy_shared(model.problem->child(std::as_const(parent), Word(1)), next.shared);
    }
    block.size = kept;
    next.size = added;
    counters.nodes += nodes;
    counters.solutions += solutions;
    rules.add_cuts_to(counters.cuts);
}

}  // namespace backtrack::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
