// Implications, clauses and parity, on literals.

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "cp/store/sorting.hpp"
#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

/// Everything that follows from the values of one small variable.
class Consequences final : public Propagator {
public:
    /// `implications` are all from one variable, and to others.
    Consequences(Store& store, std::span<const Implication> implications)
        : x_(implications[0].from.variable), seen_(store.add_cells(1)) {
        const Word values = store[x_].bits;
        store.set_hint(seen_, values);
        std::vector<std::pair<std::size_t, Literal>> listed;
        places_ = highest(values) + 1;
        for (const auto& [from, to, group] : implications) {
            if (is_single(values & ~from.mask)) {
                listed.emplace_back(lowest(values & ~from.mask), to);
            } else if (is_single(values & from.mask)) {
                listed.emplace_back(places_ + lowest(values & from.mask), to);
            } else {
                others_.emplace_back(from.mask, to);
            }
        }
        sort_by(listed, &std::pair<std::size_t, Literal>::first);
        starts_.resize(2 * places_ + 1);
        for (const auto& [list, to] : listed) {
            ++starts_[list + 1];
            literals_.push_back(to);
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    }

    Result run(Store& store) const override {
        const Word values = store[x_].bits;
        const Word seen = store.cell(seen_);
        for (const std::size_t place : EachBit(seen & ~values)) {
            if (!make_all_true(store, place)) {
                return Result::failed;
            }
        }
        for (const auto& [mask, to] : others_) {
            if ((values & ~mask) == 0 && (seen & ~mask) != 0 && !store.make_true(to)) {
                return Result::failed;
            }
        }
        if (is_single(values)) {
            return settled_if(make_all_true(store, places_ + lowest(values)));
        }
        store.set_cell(seen_, values);
        return Result::settled;
    }

private:
    bool make_all_true(Store& store, std::size_t list) const {
        for (std::uint32_t at = starts_[list], end = starts_[list + 1]; at != end; ++at) {
            if (!store.make_true(literals_[at])) {
                return false;
            }
        }
        return true;
    }

    Index x_;
    Index seen_;  ///< the cell with its values at the last run
    std::size_t places_;
    std::vector<std::uint32_t> starts_;  ///< of a list in `literals_` for the loss of each value, then for taking each
    std::vector<Literal> literals_;
    std::vector<std::pair<Word, Literal>> others_;
};

/// The same for a variable with two values, which needs to remember nothing.
class BooleanConsequences final : public Propagator {
public:
    BooleanConsequences(const Store& store, std::span<const Implication> implications)
        : x_(implications[0].from.variable), lesser_(bit(lowest(store[x_].bits))) {
        for (const bool of_lesser : {true, false}) {
            middle_ = static_cast<std::uint32_t>(literals_.size());
            for (const Implication& each : implications) {
                if (((each.from.mask & lesser_) != 0) == of_lesser) {
                    literals_.push_back(each.to);
                }
            }
        }
    }

    Result run(Store& store) const override {
        if (!store[x_].is_fixed()) {
            return Result::settled;
        }
        const std::span<const Literal> all = literals_;
        for (const Literal to : store[x_].bits == lesser_ ? all.first(middle_) : all.subspan(middle_)) {
            if (!store.make_true(to)) {
                return Result::failed;
            }
        }
        return Result::settled;
    }

private:
    Index x_;
    std::uint32_t middle_ = 0;  ///< where the consequences of its greater value start
    Word lesser_;
    std::vector<Literal> literals_;
};

class Clause final : public Propagator {
public:
    explicit Clause(std::vector<Literal> literals) : literals_(std::move(literals)) {}

    Result run(Store& store) const override {
        const Literal* open = nullptr;
        for (const Literal& literal : literals_) {
            if (store.is_false(literal)) {
                continue;
            }
            if (store.is_true(literal)) {
                return Result::entailed;
            }
            if (open != nullptr) {
                return Result::settled;
            }
            open = &literal;
        }
        return entailed_if(open != nullptr && store.make_true(*open));
    }

private:
    std::vector<Literal> literals_;
};

class Parity final : public Propagator {
public:
    Parity(std::vector<Literal> literals, bool is_odd) : literals_(std::move(literals)), is_odd_(is_odd) {}

    Result run(Store& store) const override {
        const Literal* open = nullptr;
        bool needs_one = is_odd_;
        for (const Literal& literal : literals_) {
            if (store.is_true(literal)) {
                needs_one = !needs_one;
            } else if (!store.is_false(literal) && std::exchange(open, &literal) != nullptr) {
                return Result::settled;
            }
        }
        return entailed_if(open == nullptr ? !needs_one : store.make_true(needs_one ? *open : !*open));
    }

private:
    std::vector<Literal> literals_;
    bool is_odd_;
};

Watches watching_literals(const std::vector<Literal>& literals) {
    Watches watches;
    for (const Literal literal : literals) {
        watches.push_back({literal.variable, Event::any});
    }
    return watches;
}

void require_literal(Builder& builder, Literal literal) {
    if (builder.is_deferred || !builder.store().make_true(literal)) {
        builder.add(Clause({literal}), Cost::low, {});
    }
}

/// A run reads a whole list, so a long one is cut into pieces, each of which `join` sums up in a new literal.
template <class Join>
void shorten(Builder& builder, std::vector<Literal>& literals, const Join& join) {
    constexpr std::size_t longest = 128;
    while (literals.size() > longest && !builder.is_deferred) {
        std::vector<Literal> joined;
        for (std::span<const Literal> rest = literals; !rest.empty();) {
            const std::span<const Literal> piece = rest.first(std::min(rest.size(), longest - 1));
            rest = rest.subspan(piece.size());
            joined.push_back({builder.new_variable({0, 1}).variable, bit(1)});
            join(std::vector(piece.begin(), piece.end()), joined.back());
        }
        literals = std::move(joined);
    }
}

}  // namespace

void imply(Builder& builder, Literal from, Literal to) {
    if (builder.takes_clauses()) {
        builder.add_clause(std::array<Atom, 2>{!from, to});
    } else if (from.variable == to.variable) {
        require_literal(builder, {to.variable, ~from.mask | to.mask});
    } else if (!builder.store().is_false(from) && !builder.store().is_true(to)) {
        builder.implications.push_back({from, to, builder.group});
        builder.implications.push_back({!to, !from, builder.group});
    }
}

void post_implications(Builder& builder, std::size_t count) {
    Store& store = builder.store();
    std::vector<Implication> open;
    for (const Implication& each : std::span(builder.implications).subspan(count)) {
        if (store.is_true(each.from)) {
            builder.group = each.group;
            builder.add(Clause({each.to}), Cost::low, {});
        } else if (!store.is_false(each.from)) {
            open.push_back(each);
        }
    }
    builder.implications.resize(count);
    const auto owner = [](const Implication& each) { return std::tuple(each.from.variable, each.group); };
    sort_by(open, owner);
    for (auto first = open.begin(); first != open.end();) {
        const auto end =
            std::find_if(first, open.end(), [&](const auto& each) { return owner(each) != owner(*first); });
        const Index x = first->from.variable;
        builder.group = first->group;
        if (store[x].size() == 2) {
            builder.add(BooleanConsequences(store, {first, end}), Cost::low, {{x, Event::fixed}});
        } else {
            builder.add(Consequences(store, {first, end}), Cost::low, {{x, Event::any}});
        }
        first = end;
    }
}

void post_clause(Builder& builder, std::vector<Literal> literals) {
    if (builder.takes_clauses()) {
        return builder.add_clause(std::vector<Atom>(literals.begin(), literals.end()));
    }
    const Store& store = builder.store();
    if (std::ranges::any_of(literals, [&](Literal each) { return store.is_true(each); })) {
        return;
    }
    std::erase_if(literals, [&](Literal each) { return store.is_false(each); });
    shorten(builder, literals, [&](std::vector<Literal> piece, Literal any) {
        for (const Literal each : piece) {
            imply(builder, each, any);
        }
        piece.push_back(!any);
        post_clause(builder, std::move(piece));
    });
    if (literals.size() == 1) {
        require_literal(builder, literals[0]);
    } else if (literals.size() == 2) {
        imply(builder, !literals[0], literals[1]);
    } else {
        Watches watches = watching_literals(literals);
        builder.add(Clause(std::move(literals)), Cost::low, std::move(watches));
    }
}

void post_parity(Builder& builder, std::vector<Literal> literals, bool is_odd) {
    constexpr std::size_t most_as_clauses = 4;  // literals, which give 8 clauses
    if (builder.takes_clauses() && literals.size() <= most_as_clauses) {
        for (Word wrong = 0; wrong < bit(literals.size()); ++wrong) {
            std::vector<Literal> clause = literals;
            for (const std::size_t at : EachBit(wrong)) {
                clause[at] = !clause[at];
            }
            if ((bit_count(wrong) % 2 != 0) != is_odd) {
                post_clause(builder, std::move(clause));
            }
        }
        return;
    }
    shorten(builder, literals, [&](std::vector<Literal> piece, Literal odd) {
        piece.push_back(odd);
        post_parity(builder, std::move(piece), false);
    });
    Watches watches = watching_literals(literals);
    builder.add(Parity(std::move(literals), is_odd), Cost::low, std::move(watches));
}

}  // namespace backtrack::cp::detail
