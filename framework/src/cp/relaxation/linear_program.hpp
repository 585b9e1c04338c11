#pragma once

// Linear inequalities, with whole coefficients, that every solution of a model satisfies.

#include <cstdint>
#include <optional>
#include <vector>

#include "cp/store/store.hpp"

namespace backtrack::cp::detail {

using ColumnIndex = std::uint32_t;

/// An unknown of the program. In any solution of the model it is a whole number within `bounds`.
struct Column {
    enum class Kind : std::uint8_t {
        number,     ///< the value of `variable`
        indicator,  ///< 1 if `variable` has `value`, and otherwise 0.
        auxiliary,  ///< 0 or 1, and no variable shows which
    };

    Kind kind;
    Index variable;
    Value value;
    Range bounds;

    // All the columns of the same variable.
    std::optional<ColumnIndex> number{};
    ColumnIndex first_indicator = 0;
    ColumnIndex end_of_indicators = 0;

    Range bounds_in(const Store& store) const {
        const Variable& v = store[variable];
        if (kind == Kind::indicator) {
            return !store.contains(variable, value) ? Range{0, 0} : Range{v.is_fixed() ? 1 : 0, 1};
        }
        return kind == Kind::number ? Range{v.min, v.max} : bounds;
    }
};

/// A sum of columns and a constant. A column may be in it more than once.
struct ColumnSum {
    struct Term {
        ColumnIndex column;
        Wide coefficient;
    };

    std::vector<Term> terms{};
    Wide constant = 0;

    ColumnSum& add(const ColumnSum& other, Wide factor = 1) {
        for (const auto [column, coefficient] : other.terms) {
            terms.push_back({column, coefficient * factor});
        }
        constant += other.constant * factor;
        return *this;
    }
};

/// That a sum of different columns is within `bounds`. Its `size` is below `largest_size`.
struct Row {
    struct Term {
        ColumnIndex column;
        Value coefficient;
    };

    static constexpr double largest_size = 0x1p61;

    std::vector<Term> terms;
    Range bounds;
    double size;  ///< at least that of any partial sum, and of any coefficient

    bool is_equation() const { return bounds.min == bounds.max; }
};

/// One cycle through all of `nodes` uses exactly the arcs whose `use` is 1.
struct Tour {
    struct Arc {
        std::uint32_t from;
        std::uint32_t to;
        ColumnSum use;
    };

    std::uint32_t nodes;
    std::vector<Arc> arcs;
};

struct LinearProgram {
    std::vector<Column> columns;
    std::vector<Row> rows;
    std::vector<Tour> tours;
    std::optional<ColumnIndex> objective;
    std::size_t term_count = 0;  ///< of all rows

    /// The least and the greatest value of `sum`, or nothing if it is too large for a row.
    std::optional<Range> bounds_of(const ColumnSum& sum) const;

    /// That `sum` is at most 0, or is 0, as tight as whole numbers allow. Nothing if it says nothing, or is too large.
    std::optional<Row> row_for(ColumnSum sum, bool is_equation) const;

    void add(Row row) {
        term_count += row.terms.size();
        rows.push_back(std::move(row));
    }
};

/// The value of `sum` where the columns have `values`.
inline double value_of(const ColumnSum& sum, const std::vector<double>& values) {
    auto total = static_cast<double>(sum.constant);
    for (const auto [column, coefficient] : sum.terms) {
        total += static_cast<double>(coefficient) * values[column];
    }
    return total;
}

}  // namespace backtrack::cp::detail
