#pragma once

// A problem's own command-line parameters. A name such as "N" is positional and required; one such as "--colors" is
// an option, and may be left out.

#include <any>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::cli {

struct Parameter {
    enum class Kind { flag, number, choice, file, text, texts };

    Kind kind;
    std::string name;
    std::string help;
    int least = 0;
    int greatest = 0;
    std::vector<std::string> choices{};
    std::string form{};    ///< stands for a value of `text` or `texts`
    std::string unless{};  ///< the option that lets a positional be left out
};

Parameter flag(std::string name, std::string help);

/// A whole number from `least` to `greatest`.
Parameter number(std::string name, std::string help, int least, int greatest);

/// The first of `choices` is the default.
Parameter choice(std::string name, std::string help, std::vector<std::string> choices);

/// The file that the command's `read` is given; `-` is standard input. A command has at most one. If it is an
/// option and is left out, `read` is not called, and there is one instance with no data.
Parameter file(std::string name, std::string help);

/// Any string. `example` is shown in the help, which also prepares the strategies with it.
Parameter text(std::string name, std::string example, std::string help);

/// An option that may be repeated. `form` stands for its value in the help, as in "--place ROW,COL". As the last
/// positional, it takes all the arguments that are left, if there are any.
Parameter texts(std::string name, std::string form, std::string help);

/// A command's last positional, made one that may be left out if `option` is given.
Parameter unless(std::string option, Parameter positional);

namespace detail {

/// By name. The values of a repeated option have a NUL between them, which no argument can hold.
using Values = std::map<std::string, std::string, std::less<>>;

std::vector<std::string> each_value(const Values& values, std::string_view name);

}  // namespace detail

/// One instance of a problem: its checked parameters, and what was read for it. The driver makes it. Members throw
/// std::logic_error for a name that is not one of the command's parameters.
class Instance {
public:
    Instance(const std::vector<Parameter>& parameters, detail::Values values, std::any data = {})
        : parameters_(&parameters), values_(std::move(values)), data_(std::move(data)) {}

    /// Whether a parameter was given.
    bool has(std::string_view name) const;

    /// Both throw std::logic_error if the parameter has no value.
    int number(std::string_view name) const;
    const std::string& text(std::string_view name) const;

    /// The values of a repeated option, in order; none if it was not given.
    std::vector<std::string> texts(std::string_view name) const;

    /// What `read` added. Throws std::bad_any_cast if it is not a `T`.
    template <class T>
    const T& data() const {
        return std::any_cast<const T&>(data_);
    }

private:
    const std::vector<Parameter>* parameters_;
    detail::Values values_;
    std::any data_;
};

}  // namespace backtrack::cli
