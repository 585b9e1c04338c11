#include "global_rows.hpp"

#include <algorithm>
#include <map>

namespace backtrack::cp::detail {

namespace {

constexpr std::uint64_t most_indicators = 70'000;  // for one constraint
constexpr std::uint64_t most_values_on_average = 100;
constexpr std::size_t most_table_rows = 1000;
constexpr std::uint64_t most_table_values = 64;

bool are_encoded(const RowWriter& writer, std::span<const View> views) {
    return std::ranges::all_of(views, [&](View x) { return writer.is_encoded(x); });
}

void add_all_different(RowWriter& writer, const Views& views) {
    if (!are_encoded(writer, views)) {
        // They add up to at least the least different values that their bounds allow.
        std::vector<Value> least;
        ColumnSum lack;
        for (const View x : views) {
            least.push_back(writer.bounds(x).min);
            lack.add(writer.number(x), -1);
        }
        std::ranges::sort(least);
        for (std::size_t at = 0; at < least.size(); ++at) {
            lack.constant += least[at] = at == 0 ? least[at] : std::max(least[at], least[at - 1] + 1);
        }
        return writer.require_not_positive(std::move(lack));
    }
    std::map<Value, ColumnSum> takers;
    for (const View x : views) {
        std::ranges::for_each(writer.values(x), [&](Value value) { takers[value].add(writer.has_value(x, value)); });
    }
    for (auto& [value, sum] : takers) {
        sum.constant -= 1;
        takers.size() == views.size() ? writer.require_zero(sum) : writer.require_not_positive(sum);
    }
}

void add_circuit(RowWriter& writer, const Views& next) {
    add_all_different(writer, next);
    if (!are_encoded(writer, next)) {
        return;
    }
    Tour& tour = writer.tours.emplace_back(Tour{static_cast<std::uint32_t>(next.size()), {}});
    for (std::uint32_t from = 0; from < tour.nodes; ++from) {
        for (const Value to : writer.values(next[from])) {
            if (to >= 0 && to < tour.nodes && to != from) {
                tour.arcs.push_back({from, static_cast<std::uint32_t>(to), writer.has_value(next[from], to)});
            }
        }
    }
}

void add_inverse(RowWriter& writer, const Views& views) {
    const Value size = std::ssize(views) / 2;
    const bool is_encoded = are_encoded(writer, views);
    for (Value from = 0; from < size && is_encoded; ++from) {
        for (Value to = 0; to < size; ++to) {
            writer.require_zero(
                difference(writer.has_value(views[from], to), writer.has_value(views[size + to], from)));
        }
    }
}

/// Each row that is still possible gets a column, and just one of those is 1.
void add_table(RowWriter& writer, const Views& views, std::span<const Value> cells) {
    std::vector<std::span<const Value>> rows;
    for (; !cells.empty() && rows.size() <= most_table_rows; cells = cells.subspan(views.size())) {
        if (std::ranges::equal(views, cells.first(views.size()),
                               [&](View x, Value value) { return writer.contains(x, value); })) {
            rows.push_back(cells.first(views.size()));
        }
    }
    if (rows.size() > most_table_rows) {
        return;
    }
    std::vector<ColumnSum> is_taken;
    ColumnSum all = constant_sum(-1);
    std::ranges::for_each(rows, [&](auto /*row*/) { all.add(is_taken.emplace_back(writer.new_auxiliary())); });
    writer.require_zero(std::move(all));
    for (std::size_t at = 0; at < views.size(); ++at) {
        const View x = views[at];
        if (writer.is_encoded(x)) {
            std::map<Value, ColumnSum> unsupported;
            std::ranges::for_each(writer.values(x), [&](Value each) { unsupported[each] = writer.has_value(x, each); });
            for (std::size_t row = 0; row < rows.size(); ++row) {
                unsupported[rows[row][at]].add(is_taken[row], -1);
            }
            std::ranges::for_each(unsupported, [&](auto& each) { writer.require_zero(std::move(each.second)); });
        } else {
            ColumnSum rest = writer.number(x);
            for (std::size_t row = 0; row < rows.size(); ++row) {
                rest.add(is_taken[row], -rows[row][at]);
            }
            writer.require_zero(std::move(rest));
        }
    }
}

/// All the work must fit between the earliest start and the latest end. With no `uses`, each is 1.
void add_energy(RowWriter& writer, std::span<const View> starts, std::span<const View> durations,
                std::span<const View> uses, View capacity) {
    constexpr Value largest = Value{1} << 40;  // so that the products can be added up
    Range span{value_limit, -value_limit};
    ColumnSum excess;
    for (std::size_t at = 0; at < starts.size(); ++at) {
        const View use = uses.empty() ? View{0, 1} : uses[at];
        const Range time = writer.bounds(durations[at]);
        const Value least_use = writer.bounds(use).min;
        if (time.min < 0 || least_use < 0 || time.max > largest || writer.bounds(use).max > largest) {
            return;
        }
        excess.add(writer.number(use), time.min).add(writer.number(durations[at]), least_use);
        excess.constant -= Wide{time.min} * least_use;
        span = {std::min(span.min, writer.bounds(starts[at]).min),
                std::max(span.max, writer.bounds(starts[at]).max + time.max)};
    }
    if (!starts.empty()) {
        writer.require_not_positive(std::move(excess.add(writer.number(capacity), span.min - span.max)));
    }
}

}  // namespace

void encode_for_global(RowWriter& writer, const Primitive& primitive, const Views& views) {
    const std::uint64_t most = std::min(most_indicators, most_values_on_average * views.size());
    switch (primitive.operation) {
        case Operation::circuit:
            writer.encode(views, most_indicators);
            break;
        case Operation::all_different:
        case Operation::inverse:
            writer.encode(views, most);
            break;
        case Operation::cardinality:
            writer.encode(std::span(views).first(views.size() - primitive.numbers->size()), most);
            break;
        case Operation::table:
            for (const View& x : primitive.numbers->size() <= 4 * most_table_rows * views.size() ? views : Views()) {
                writer.encode({&x, 1}, most_table_values);
            }
            break;
        default:
            break;
    }
}

void add_global_rows(RowWriter& writer, const Primitive& primitive, const Views& views) {
    const auto part = [&](std::size_t index, std::size_t of) {
        return std::span(views).subspan(index * (views.size() / of), views.size() / of);
    };
    switch (primitive.operation) {
        case Operation::all_different:
            return add_all_different(writer, views);
        case Operation::circuit:
            return add_circuit(writer, views);
        case Operation::inverse:
            return add_inverse(writer, views);
        case Operation::table:
            return add_table(writer, views, *primitive.numbers);
        case Operation::cumulative:
            return add_energy(writer, part(0, 3), part(1, 3), part(2, 3), views.back());
        case Operation::disjunctive:
            return add_energy(writer, part(0, 2), part(1, 2), {}, {0, 1});
        case Operation::cardinality:
            for (std::size_t array = views.size() - primitive.numbers->size(), at = array;
                 at < views.size() && !writer.is_full(); ++at) {
                writer.require_count(std::span(views).first(array), (*primitive.numbers)[at - array], views[at]);
            }
            break;
        default:
            break;
    }
}

}  // namespace backtrack::cp::detail
