// Reads the items of a file, and adds each to the model as it comes.

#include "backtrack/problems/flatzinc/flatzinc_file.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <stdexcept>
#include <unordered_map>

#include "backtrack/input_error.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "constraints.hpp"
#include "decimals.hpp"
#include "lexer.hpp"
#include "origins.hpp"
#include "search_annotations.hpp"
#include "term_reader.hpp"

namespace backtrack::flatzinc {

namespace {

using Kind = Term::Kind;

/// They tell MiniZinc's own tools where something came from, and ask nothing of a solver.
bool is_remark(std::string_view name) {
    return name == "is_defined_var" || name == "defines_var" || name == "is_reverse_map" || name.starts_with("ctx_") ||
           name.starts_with("mzn_") || name == "constraint_name" || name == "expression_name" ||
           name == "add_to_output" || name.starts_with("promise_") || name == "maybe_partial" ||
           name == "domain_change_constraint";
}

/// MiniZinc gives such names to the elements of the model's arrays too, without calling them introduced.
bool is_made_up(std::string_view name) { return name.starts_with("X_INTRODUCED_"); }

class Reader {
public:
    Reader(std::istream& input, std::string_view encoding, Grouping grouping)
        : in_(input, encoding), grouping_(grouping) {}

    FlatModel read() {
        for (bool has_goal = false; !has_goal || in_.kind() != Lexer::Kind::end; in_.expect(";")) {
            if (has_goal || in_.kind() == Lexer::Kind::end) {
                in_.fail(has_goal ? "nothing may follow the solve item" : "the file ends without a solve item");
            }
            line_ = in_.line();
            try {
                has_goal = read_item();
            } catch (const std::invalid_argument& error) {
                throw InputError(line_, error.what());
            }
        }
        for (std::int32_t variable = 0; variable < std::ssize(is_hidden_); ++variable) {
            if (is_hidden_[variable]) {
                made_.model.hide(cp::IntVar{variable});
            }
        }
        return std::move(made_);
    }

private:
    struct Type {
        bool is_variable = false;
        Kind kind = Kind::integer;  ///< of a constant of this type
        std::optional<Term> domain{};
    };

    /// True for the solve item.
    bool read_item() {
        if (in_.accept("solve")) {
            read_goal();
            return true;
        }
        if (in_.accept("constraint")) {
            read_constraint();
        } else if (in_.accept("predicate")) {
            in_.take_name();
            in_.expect("(");
            while (!in_.accept(")")) {
                in_.kind() == Lexer::Kind::end || in_.text() == ";" ? in_.fail_expecting("')'") : in_.advance();
            }
        } else {
            read_declaration();
        }
        return false;
    }

    void pass_over(const std::string& name) {
        if (!is_remark(name) && passed_over_.insert(name).second) {
            made_.notes.push_back("line " + std::to_string(line_) + ": the annotation " + text::excerpt(name) +
                                  " is not supported, and has no effect");
        }
    }

    /// MiniZinc leaves an empty array of set variables as it is.
    Type read_type(bool is_of_empty_array) {
        Type type{in_.accept("var")};
        if (in_.accept("set")) {
            in_.expect("of");
            if (type.is_variable && !is_of_empty_array) {
                in_.fail("set variables are not supported; `minizinc --solver backtrack` turns them into Booleans");
            }
            if (!in_.accept("int")) {
                terms_.read_term().set();
            }
            type.kind = Kind::set;
        } else if (in_.accept("bool")) {
            type.kind = Kind::boolean;
        } else if (in_.text() == "float" || in_.kind() == Lexer::Kind::real) {
            if (!in_.accept("float")) {
                type.domain = terms_.read_term();
                if (type.domain->parts->items.empty()) {
                    in_.fail_expecting("'..'");
                }
            }
            type.kind = Kind::real;
        } else if (in_.kind() == Lexer::Kind::integer || in_.text() == "{") {
            type.domain = terms_.read_term();
            type.domain->set();
        } else if (!in_.accept("int")) {
            in_.fail_expecting(type.is_variable ? "a type" : "a declaration, a constraint or the solve item");
        }
        return type;
    }

    Term new_variable(const std::string& name, const Type& type, bool is_hidden) {
        if (type.kind == Kind::real) {
            Term variable = decimals_.declare(name, line_, is_hidden || is_made_up(name));
            require_type(variable, type);
            return variable;
        }
        cp::IntVar made;
        if (type.kind == Kind::boolean) {
            made = made_.model.boolean(name);
        } else if (type.domain) {
            made = made_.model.integer(name, type.domain->set());
        } else {
            made = made_.model.integer(name);
        }
        is_hidden_.resize(made.index + 1);
        is_hidden_[made.index] = is_hidden;
        return {type.kind == Kind::boolean ? Kind::boolean_variable : Kind::variable, made.index};
    }

    Term new_variables(const std::string& name, const Type& type, bool is_hidden, cp::Value count) {
        constexpr cp::Value most = 10'000'000;
        if (count > most) {
            throw std::invalid_argument(text::excerpt(name) +
                                        " has more than 10,000,000 variables, the limit of an array that lists none");
        }
        std::vector<Term> items;
        for (cp::Value index = 1; index <= count; ++index) {
            items.push_back(new_variable(name + "[" + std::to_string(index) + "]", type, is_hidden));
        }
        return compound(Kind::array, {std::move(items)});
    }

    /// Holds the value of a declaration to its type.
    void require_type(const Term& value, const Type& type) {
        const Kind as_variable = type.kind == Kind::boolean ? Kind::boolean_variable
                                 : type.kind == Kind::real  ? Kind::float_variable
                                                            : Kind::variable;
        const bool fits = value.kind == type.kind || (type.is_variable && value.kind == as_variable) ||
                          (type.kind == Kind::real && value.kind == Kind::integer);
        if (!fits) {
            value.refuse("a value of the declared type");
        }
        if (type.domain && type.kind == Kind::real) {
            decimals_.keep_within(value, *type.domain, line_);
        } else if (type.domain) {
            made_.model.post("set_in", within(value.number(), type.domain->set()));
            add_origin(std::nullopt);
        }
    }

    /// Such as "q[3]" or "x[1,2]".
    static std::string name_in_output(const Output& output, std::size_t place) {
        std::string indices;
        for (const cp::Range range : output.index_sets | std::views::reverse) {
            const auto size = static_cast<std::size_t>(range.max - range.min + 1);
            indices.insert(
                0, std::to_string(range.min + static_cast<cp::Value>(place % size)) + (indices.empty() ? "]" : ","));
            place /= size;
        }
        return indices.empty() ? output.name : output.name + "[" + indices;
    }

    void add_output(Output output, std::span<const Term> items, const Type& type) {
        if (type.kind == Kind::real) {
            std::ranges::for_each(items, [&](const Term& item) { decimals_.rename(item, output.name); });
            float_outputs_.emplace_back(made_.outputs.size(), std::vector(items.begin(), items.end()));
            items = {};
        }
        has_own_name_.resize(is_hidden_.size());
        for (const Term& item : items) {
            if (item.is_variable()) {
                if (!has_own_name_[item.value]) {
                    has_own_name_[item.value] = true;
                    made_.model.rename(item.variable(), name_in_output(output, output.variables.size()));
                }
                is_hidden_[item.value] = false;
                output.variables.push_back(item.variable());
            } else {
                output.variables.push_back(made_.model.integer({}, item.constant(), item.constant()));
                made_.model.hide(output.variables.back());
            }
        }
        made_.outputs.push_back(std::move(output));
    }

    void annotate(const std::string& name, const Term& value, const Type& type, const Term& annotation) {
        Output output{.name = name, .is_boolean = type.kind == Kind::boolean};
        if (annotation.is_annotation("output_var")) {
            add_output(std::move(output), {&value, 1}, type);
        } else if (annotation.is_annotation("output_array") && annotation.parts->items.size() == 1) {
            long double size = 1;
            for (const Term& index_set : annotation.parts->items[0].items()) {
                if (index_set.set().size() > 1) {
                    index_set.refuse("a range");
                }
                const cp::Range range = index_set.set().empty() ? cp::Range{1, 0} : index_set.set()[0];
                output.index_sets.push_back(range);
                size *= static_cast<long double>(std::max<cp::Value>(range.max - range.min + 1, 0));
            }
            if (output.index_sets.empty() || size != static_cast<long double>(value.items().size())) {
                throw std::invalid_argument("the index sets of output_array do not fit " + text::excerpt(name));
            }
            add_output(std::move(output), value.items(), type);
        } else if (!annotation.is_annotation("var_is_introduced")) {
            pass_over(annotation.parts->name);
        }
    }

    void read_declaration() {
        std::optional<cp::Value> length;
        if (in_.accept("array")) {
            in_.expect("[");
            const Term index_set = terms_.read_term();
            if (index_set.set().size() != 1 || index_set.set()[0].min != 1) {
                in_.fail("an array's indices must be 1..N");
            }
            length = std::max<cp::Value>(index_set.set()[0].max, 0);
            in_.expect("]");
            in_.expect("of");
        }
        const Type type = read_type(length == 0);
        in_.expect(":");
        const std::string name = in_.take_name();
        const std::vector<Term> annotations = terms_.read_annotations();
        Term value;
        const bool is_introduced =
            std::ranges::any_of(annotations, [](const Term& each) { return each.is_annotation("var_is_introduced"); });
        if (type.is_variable && in_.text() != "=") {
            value =
                length ? new_variables(name, type, is_introduced, *length) : new_variable(name, type, is_introduced);
        } else {
            in_.expect("=");
            value = terms_.read_term();
            if (length && std::ssize(value.items()) != *length) {
                throw std::invalid_argument(text::excerpt(name) + " has " + std::to_string(value.items().size()) +
                                            " elements, but is declared with " + std::to_string(*length));
            }
            for (const Term& each : length ? std::span(value.items()) : std::span<const Term>(&value, 1)) {
                require_type(each, type);
                if (!is_introduced && !is_made_up(name)) {
                    decimals_.rename(each, name);
                }
            }
        }
        for (const Term& annotation : annotations) {
            annotate(name, value, type, annotation);
        }
        if (!symbols_.add(name, std::move(value))) {
            throw std::invalid_argument(text::excerpt(name) + " is declared twice");
        }
    }

    void read_constraint() {
        Statement statement{line_, in_.take_name(), {}};
        in_.expect("(");
        statement.arguments = terms_.read_list(")", 1);
        statement.annotations = terms_.read_annotations();
        if (Decimals::takes(statement.name)) {
            decimals_.add(std::move(statement));
        } else {
            post(statement, [&] { return constraint_for(statement.name, statement.arguments); });
        }
    }

    template <class MakeConstraint>
    void post(const Statement& statement, const MakeConstraint& make_constraint) {
        const std::string& name = statement.name;
        const std::vector<Term>& annotations = statement.annotations;
        cp::Strength strength = cp::Strength::usual;
        for (const Term& annotation : annotations) {
            const std::string& word = annotation.parts->name;
            if (word == "domain" || word == "domain_propagation") {
                strength = cp::Strength::domains;
            } else if (word == "bounds" || word == "bounds_propagation") {
                strength = cp::Strength::bounds;
            } else if (word == "value_propagation" && name == "fzn_all_different_int") {
                strength = cp::Strength::values;
            } else {
                pass_over(word);
            }
        }
        try {
            made_.model.post(group_of(name, annotations), make_constraint(), strength);
        } catch (const std::invalid_argument& fault) {
            const std::optional<std::string> own = name_in_model(annotations);
            throw std::invalid_argument(fault.what() + (own ? ", in the constraint " + text::excerpt(*own) : ""));
        }
        // MiniZinc shares such a definition among all the constraints that use it, and names it after the first.
        const bool only_defines = std::ranges::any_of(annotations, [&](const Term& each) {
            const std::vector<Term>& defined = each.parts->items;
            return each.is_annotation("defines_var") && defined.size() == 1 && defined[0].is_variable() &&
                   is_hidden_[defined[0].value] && (defined[0].kind == Kind::boolean_variable || name == "bool2int");
        });
        add_origin(only_defines ? "" : name_in_model(annotations));
    }

    std::string group_of(const std::string& kind, std::span<const Term> annotations) {
        constexpr std::size_t most_named_groups = 32;  // the walk asks each at every node
        std::optional<std::string> name =
            grouping_ == Grouping::by_name ? pruner_name_in_model(annotations) : std::nullopt;
        if (name && named_groups_.size() < most_named_groups) {
            named_groups_.insert(*name);
        }
        return name && named_groups_.contains(*name) ? *std::move(name) : kind;
    }

    void add_origin(const std::optional<std::string>& name) {
        if (name && name_numbers_.try_emplace(*name, static_cast<std::uint32_t>(made_.names.size() + 1)).second) {
            made_.names.push_back(*name);
        }
        made_.origins.push_back({static_cast<std::uint32_t>(line_), name ? name_numbers_.at(*name) : 0});
    }

    void finish_decimals() {
        const std::size_t line = line_;
        decimals_.finish(made_.model, [&](const Statement& statement, const cp::Constraint& constraint) {
            line_ = statement.line;
            post(statement, [&] { return constraint; });
        });
        line_ = line;
        for (const auto& [place, items] : float_outputs_) {
            for (const Term& item : items) {
                const auto [numerator, denominator] = decimals_.variable_for(item, made_.model);
                made_.outputs[place].variables.push_back(numerator);
                made_.outputs[place].denominators.push_back(denominator);
            }
        }
    }

    void read_goal() {
        finish_decimals();
        for (const Term& annotation : terms_.read_annotations()) {
            add_search(annotation, made_, [&](const std::string& name) { pass_over(name); });
        }
        if (in_.accept("satisfy")) {
            return;
        }
        const bool maximizes = in_.accept("maximize");
        if (!maximizes && !in_.accept("minimize")) {
            in_.fail_expecting("satisfy, minimize or maximize");
        }
        const Term objective = terms_.read_term();
        if (objective.kind == Kind::float_variable || objective.kind == Kind::real) {
            const Decimals::Decided decided = decimals_.variable_for(objective, made_.model);
            made_.objective = decided.numerator;
            made_.objective_denominator = decided.denominator;
        } else {
            made_.objective = objective.is_variable()
                                  ? objective.variable()
                                  : made_.model.integer("objective", objective.constant(), objective.constant());
        }
        maximizes ? made_.model.maximize(*made_.objective) : made_.model.minimize(*made_.objective);
    }

    Lexer in_;
    Grouping grouping_;
    std::set<std::string> named_groups_;
    std::vector<bool> has_own_name_;  ///< by variable: an output has given it one
    Decimals decimals_;
    std::vector<std::pair<std::size_t, std::vector<Term>>> float_outputs_;  ///< the place of each, and its items
    std::size_t line_ = 0;                                                  ///< on which the current item starts
    FlatModel made_;
    Symbols symbols_;
    TermReader terms_{in_, symbols_};
    std::unordered_map<std::string, std::uint32_t> name_numbers_;  ///< as `Origin` has them
    std::vector<bool> is_hidden_;
    std::set<std::string> passed_over_;
};

}  // namespace

FlatModel read_flatzinc(std::istream& input, std::string_view encoding, Grouping grouping) {
    return Reader(input, encoding, grouping).read();
}

}  // namespace backtrack::flatzinc
