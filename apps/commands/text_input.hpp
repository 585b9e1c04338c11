#pragma once

// The options of a command that reads a text file.

#include <algorithm>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cli/command.hpp"
#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "backtrack/problems/text/line_reader.hpp"

namespace backtrack::app {

inline cli::Parameter encoding_option() {
    return cli::text("--encoding", "NAME",
                     "the file's encoding, if it is not UTF-8; such as windows-1252 or shift_jis");
}

/// Empty if none was given. Throws UsageError for a name that is not known.
inline std::string encoding_of(const cli::Instance& parameters) try {
    if (!parameters.has("--encoding")) {
        return "";
    }
    const std::string& name = parameters.text("--encoding");
    if (name.empty()) {
        throw std::invalid_argument("a name is needed");
    }
    std::istringstream nothing;
    const text::LineReader checked(nothing, 0, name);
    return name;
} catch (const std::invalid_argument& fault) {
    throw cli::UsageError(std::string("--encoding: ") + fault.what());
}

/// The two values of `--columns`, if it was given. Throws UsageError.
inline std::optional<std::pair<std::string, std::string>> columns_of(const cli::Instance& parameters) {
    if (!parameters.has("--columns")) {
        return std::nullopt;
    }
    text::FieldSplitter splitter(',');
    if (splitter.split(parameters.text("--columns")) != text::FieldSplitter::Result::complete ||
        splitter.fields().size() != 2) {
        throw cli::UsageError("--columns must be A,B: two headings, or two numbers from 1");
    }
    return std::pair<std::string, std::string>(splitter.fields()[0], splitter.fields()[1]);
}

/// The values of `--input-format`, each with what it means to a reader. The first is the default.
template <class Format>
struct InputFormats {
    std::vector<std::pair<std::string, Format>> names;

    cli::Parameter option() const {
        cli::Parameter parameter = cli::choice("--input-format", "how the file is written", {});
        for (const auto& [name, format] : names) {
            parameter.choices.push_back(name);
        }
        return parameter;
    }

    Format of(const cli::Instance& instance) const {
        return std::ranges::find(names, instance.text("--input-format"), &std::pair<std::string, Format>::first)
            ->second;
    }
};

}  // namespace backtrack::app
