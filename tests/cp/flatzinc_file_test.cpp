#include "backtrack/problems/flatzinc/flatzinc_file.hpp"

#include <sstream>

#include "backtrack/input_error.hpp"
#include "random_model.hpp"
#include "support/catch.hpp"

namespace cp_test {

namespace {

flatzinc::FlatModel read(const std::string& text) {
    std::istringstream input(text);
    return flatzinc::read_flatzinc(input);
}

std::vector<std::string> shown_solutions(const std::string& text) {
    const flatzinc::FlatModel flat = read(text);
    std::vector<std::string> shown;
    search(flat.tree()).for_each([&](const cp::Solution& solution) { shown.push_back(flat.show(solution.state)); });
    return shown;
}

/// `name(arguments)` on the variables x, y and z, against `holds`: plain, reified and half-reified.
void check_builtin(const std::string& type, const std::string& name, const std::string& arguments,
                   const std::function<bool(Value, Value, Value)>& holds, const std::string& reified = "_reif") {
    const Value least = type == "bool" ? 0 : -2;
    const Value greatest = type == "bool" ? 1 : 3;
    for (const std::string& suffix : {std::string("plain"), reified, std::string("_imp")}) {
        if (suffix == "plain" && reified.empty()) {
            continue;
        }
        std::ostringstream text;
        for (const char* variable : {"x", "y", "z"}) {
            text << "var " << type << ": " << variable << ";\n";
        }
        text << "var bool: r;\nconstraint " << name << (suffix == "plain" ? "" : suffix) << '(' << arguments
             << (suffix == "plain" ? "" : ", r") << ");\nsolve satisfy;\n";
        CAPTURE(text.str());
        std::vector<Values> expected;
        for (Value code = 0, size = greatest - least + 1; code < 2 * size * size * size; ++code) {
            const Values v{least + code / 2 / size / size, least + code / 2 / size % size, least + code / 2 % size,
                           code % 2};
            const bool truth = holds(v[0], v[1], v[2]);
            if (suffix == "plain" ? truth : suffix == "_imp" ? truth || v[3] == 0 : truth == (v[3] == 1)) {
                expected.push_back(v);
            }
        }
        CHECK((solutions_of(read(text.str()).tree(), {{0}, {1}, {2}, {3}}) == expected));
    }
}

}  // namespace

TEST_CASE("the integer builtins") {
    using V = Value;
    const auto check = [](auto name, auto arguments, auto holds) { check_builtin("-2..3", name, arguments, holds); };
    check("int_eq", "x, y", [](V x, V y, V) { return x == y; });
    check("int_ne", "x, 1", [](V x, V, V) { return x != 1; });
    check("int_le", "x, y", [](V x, V y, V) { return x <= y; });
    check("int_lt", "x, y", [](V x, V y, V) { return x < y; });
    check("int_lin_eq", "[2, -1, 1], [x, y, 3], 1", [](V x, V y, V) { return 2 * x - y + 3 == 1; });
    check("int_lin_le", "[1, 1, -3], [x, y, z], -1", [](V x, V y, V z) { return x + y - 3 * z <= -1; });
    check("int_lin_ne", "[], [], 0", [](V, V, V) { return false; });
    check("set_in", "x, {-2, 1, 2}", [](V x, V, V) { return x == -2 || x == 1 || x == 2; });
    check("set_in", "x, {}", [](V, V, V) { return false; });
    check("int_abs", "x, y", [](V x, V y, V) { return std::abs(x) == y; });
    check("int_plus", "x, y, z", [](V x, V y, V z) { return x + y == z; });
    check("int_times", "x, y, z", [](V x, V y, V z) { return x * y == z; });
    check("int_div", "x, y, z", [](V x, V y, V z) { return y != 0 && x / y == z; });
    check("int_mod", "x, y, z", [](V x, V y, V z) { return y != 0 && x % y == z; });
    check("int_pow", "x, 3, z", [](V x, V, V z) { return x * x * x == z; });
    check("int_min", "x, y, z", [](V x, V y, V z) { return std::min(x, y) == z; });
    check("int_max", "x, y, z", [](V x, V y, V z) { return std::max(x, y) == z; });
    check("array_int_minimum", "x, [y, z, 2]", [](V x, V y, V z) { return x == std::min({y, z, V{2}}); });
    check("array_int_maximum", "x, []", [](V, V, V) { return false; });
    check("array_int_element", "x, [3, -1], y", [](V x, V y, V) { return (x == 1 && y == 3) || (x == 2 && y == -1); });
    check("array_var_int_element", "x, [y, 0], z",
          [](V x, V y, V z) { return (x == 1 && y == z) || (x == 2 && z == 0); });
    check("array_var_int_element", "x, [], z", [](V, V, V) { return false; });
}

TEST_CASE("the Boolean builtins") {
    using V = Value;
    const auto check = [](auto name, auto arguments, auto holds) { check_builtin("bool", name, arguments, holds); };
    check("bool_eq", "x, y", [](V x, V y, V) { return x == y; });
    check("bool_not", "x, y", [](V x, V y, V) { return x != y; });
    check("bool_xor", "x, y", [](V x, V y, V) { return x != y; });
    check("bool_le", "x, y", [](V x, V y, V) { return x <= y; });
    check("bool_lt", "x, y", [](V x, V y, V) { return x < y; });
    check("bool2int", "x, 1", [](V x, V, V) { return x == 1; });
    check("bool_clause", "[x, false], [y, z]", [](V x, V y, V z) { return x == 1 || y + z < 2; });
    check("bool_clause", "[], []", [](V, V, V) { return false; });
    check("array_bool_xor", "[x, y, z, true]", [](V x, V y, V z) { return (x + y + z) % 2 == 0; });
    check("bool_lin_eq", "[1, 2], [x, y], 2", [](V x, V y, V) { return x + 2 * y == 2; });
    check("bool_lin_le", "[1, 2, -1], [x, y, z], 1", [](V x, V y, V z) { return x + 2 * y - z <= 1; });
    check("array_var_bool_element", "2, [x, y], z", [](V, V y, V z) { return y == z; });
    check_builtin("bool", "bool_xor", "x, y", [](V x, V y, V) { return x != y; }, "");
    check_builtin("bool", "bool_and", "x, y", [](V x, V y, V) { return x + y == 2; }, "");
    check_builtin("bool", "bool_or", "x, y", [](V x, V y, V) { return x + y > 0; }, "");
    check_builtin("bool", "array_bool_and", "[x, y, true, z]", [](V x, V y, V z) { return x + y + z == 3; }, "");
    check_builtin("bool", "array_bool_and", "[]", [](V, V, V) { return true; }, "");
    check_builtin("bool", "array_bool_or", "[x, y, z]", [](V x, V y, V z) { return x + y + z > 0; }, "");
    check_builtin("bool", "array_bool_or", "[]", [](V, V, V) { return false; }, "");
}

TEST_CASE("declarations and their output") {
    CHECK(shown_solutions(
              "\xEF\xBB\xBFpredicate p(array [int] of var int: a);\r\n"
              "int: k = 0x10; array [1..2] of set of int: s = [1..0, {0o17}]; float: f = 1.5e-3; % a remark\r\n"
              "var 0..99: x :: output_var; var 15..16: y :: output_var = x; var bool: b :: output_var = true;\n"
              "array [1..4] of var int: a :: output_array([0..1, -1..0]) = [x, k, -3, x];\n"
              "array [1..0] of var bool: none :: output_array([1..0]) = [];\n"
              "constraint set_in(a[1],\n  s[2]) :: mzn_path(\"a\\\"b\"); solve satisfy;") ==
          std::vector<std::string>{"x = 15;\ny = 15;\nb = true;\na = array2d(0..1, -1..0, [15, 16, -3, 15]);\n"
                                   "none = array1d(1..0, []);"});
    CHECK(shown_solutions("var 1..0: x; solve satisfy;").empty());
    CHECK(shown_solutions("solve minimize 3;").size() == 1);
}

TEST_CASE("arrays that list no variables") {
    CHECK(shown_solutions("array [1..2] of var 1..2: v :: output_array([1..2]);"
                          "array [1..0] of var set of int: s :: output_array([1..0]) = [];"
                          "constraint int_lt(v[1], v[2]); solve satisfy;") ==
          std::vector<std::string>{"v = array1d(1..2, [1, 2]);\ns = array1d(1..0, []);"});
}

TEST_CASE("floats that integers decide are exact") {
    using V = Value;
    // The floats a and b are x and y, and `rest` may decide c. The constraints that do so come last.
    const auto check = [](const std::string& rest, const std::function<bool(V, V)>& holds) {
        CAPTURE(rest);
        const flatzinc::FlatModel flat = read("var -9..9: x; var -9..9: y; var float: a; var float: b;" + rest +
                                              "constraint int2float(x, a); constraint int2float(y, b); solve satisfy;");
        std::vector<Values> expected;
        for (V x = -9; x <= 9; ++x) {
            for (V y = -9; y <= 9; ++y) {
                if (holds(x, y)) {
                    expected.push_back({x, y});
                }
            }
        }
        CHECK((solutions_of(flat.tree(), {{0}, {1}}) == expected));
    };
    check("constraint float_lin_le([0.75, 2.5], [a, b], 10.0);", [](V x, V y) { return 3 * x + 10 * y <= 40; });
    check("constraint float_lin_lt([0.1, -1e-1], [a, b], 0.30000000000000004);", [](V x, V y) { return x - y < 3; });
    check("constraint float_lin_eq([0.3333333333333333, -1.0], [a, b], 0.0);", [](V x, V y) { return x == 3 * y; });
    check("constraint float_lin_ne([0.99999999999999, -1], [a, b], 0.0);", [](V x, V y) { return x != 0 || y != 0; });
    check("constraint float_le_reif(a, 2.5, false); constraint float_ne(a, b);",
          [](V x, V y) { return x > 2 && x != y; });
    check("var -0.75..2.0999999999999996: c; constraint float_lin_eq([0.7, -1.0], [a, c], 0.0);",
          [](V x, V) { return x >= -1 && x <= 3; });
    const auto check_function = [&](const std::string& call, const std::function<bool(V, V)>& is_below_1_5) {
        check("var float: c; constraint float_lt(c, 1.5); constraint " + call + ";", is_below_1_5);
    };
    check_function("float_times(a, b, c)", [](V x, V y) { return x * y < 2; });
    check_function("float_div(a, -0.4e1, c)", [](V x, V) { return x > -6; });
    check_function("float_plus(a, 0.5, c)", [](V x, V) { return x < 1; });
    check_function("float_abs(a, c)", [](V x, V) { return std::abs(x) < 2; });
    check_function("float_min(a, b, c)", [](V x, V y) { return std::min(x, y) < 2; });
    check_function("array_float_maximum(c, [a, b, 1.25])", [](V x, V y) { return std::max(x, y) < 2; });
    check_function("array_var_float_element(x, [1.5, b, 1.49], c)",
                   [](V x, V y) { return x == 3 || (x == 2 && y < 2); });
    check("constraint float_max(a, -0.5, b);", [](V x, V y) { return x == y && x >= 0; });

    const std::string priced =
        "var 3..4: x; var float: a :: output_var; var float: cost :: output_var;"
        "constraint float_times(a, 0.25, cost); constraint int2float(x, a); solve minimize cost;";
    CHECK(shown_solutions(priced) == std::vector<std::string>{"a = 3.0;\ncost = 0.75;", "a = 4.0;\ncost = 1.0;"});
    CHECK(read(priced).objective_denominator == 4);
}

TEST_CASE("a solution is not repeated for its introduced variables") {
    const std::string rest =
        "constraint int_le(x, h); solve :: int_search([h, 1, x], input_order, indomain_max) satisfy;";
    CHECK(shown_solutions("var 1..2: x :: output_var; var 1..3: h :: var_is_introduced;" + rest).size() == 2);
    CHECK(shown_solutions("var 1..2: x :: output_var; var 1..3: h :: var_is_introduced :: output_var;" + rest).size() ==
          5);
}

TEST_CASE("notes") {
    using Notes = std::vector<std::string>;
    CHECK(read("var 1..2: x :: is_defined_var;\nsolve :: restart_geometric(1.5, 9) :: restart_geometric satisfy;")
              .notes == Notes{"line 2: the annotation 'restart_geometric' is not supported, and has no effect"});
    CHECK(read("var int: y :: promise_ctx_monotone; solve satisfy;").notes.empty());
}

TEST_CASE("a faulty file gets its line and the cause") {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", "ends without a solve item"},
        {"solve satisfy; var 1..2: y;", "nothing may follow"},
        {"solve satisfy", "expected ';', but the file ends"},
        {"var float: f; solve satisfy;", "'f' is a float variable"},
        {"var 0.0..1.0: f; solve satisfy;", "'f' is a float variable"},
        {"constraint float_sqrt(4.0, 2.0); solve satisfy;", "'float_sqrt' is on floats"},
        {"var float: X_INTRODUCED_0_; array [1..1] of var float: p = [X_INTRODUCED_0_]; solve satisfy;",
         "'p' is a float variable"},
        {"var float: f; constraint int2float(x, f); constraint float_div(1.0, f, f); solve satisfy;",
         "`/` needs a constant"},
        {"constraint float_le(3.141592653589793, 4.0); solve satisfy;", "cannot be scaled exactly"},
        {"constraint float_lin_le([1.0e-10], [1.0e-10], 4.0); solve satisfy;", "passes 10^18"},
        {"constraint float_le(1.5x, 2.0); solve satisfy;", "'1.5x' is not a number"},
        {"constraint float_le(1.0); solve satisfy;", "takes 2 arguments, not 1"},
        {"array [1..99999999999] of var bool: many;", "more than 10,000,000"},
        {"var set of 1..3: s;", "set variables"},
        {"constraint mystery(x);", "no constraint 'mystery'"},
        {"constraint int_le(x);", "takes 2 arguments, not 1"},
        {"constraint int_le(x, nobody);", "'nobody' has not been declared"},
        {"constraint int_le_reif(x, 1, x);", "expected a Boolean"},
        {"constraint int_lin_le([1], [x, x], 1);", "1 coefficients for 2 variables"},
        {"constraint int_le(x, 99999999999999999999);", "beyond 10^18"},
        {"constraint x < 2;", "must first be flattened"},
        {"var 1..2: x;", "'x' is declared twice"},
        {"array [1..2] of int: a = [1];", "has 1 elements"},
        {"array [1..1] of int: a = [1]; int: b = a[2];", "no element 2"},
        {"array [1..1] of var int: a :: output_array([1..2]) = [x];", "do not fit"},
        {"int: a = " + std::string(500, '['), "nested"},
    };
    for (const auto& [text, cause] : faults) {
        CAPTURE(text);
        std::string message;
        try {
            read("var 1..3: x;\n" + text + "\n");
        } catch (const InputError& error) {
            message = error.what();
        }
        CAPTURE(message);
        CHECK(message.starts_with("line 2: "));
        CHECK(message.find(cause) != std::string::npos);
    }
}

}  // namespace cp_test
