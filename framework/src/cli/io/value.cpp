#include "backtrack/cli/value.hpp"

#include <fmt/format.h>

#include "common/control_characters.hpp"

namespace backtrack::cli {

std::string printable(std::string_view name) { return backtrack::detail::escape_controls(name); }

std::string to_text(const Value& value) {
    return std::visit(
        []<class T>(const T& data) -> std::string {
            if constexpr (std::same_as<T, std::monostate>) {
                return "-";
            } else if constexpr (std::same_as<T, Value::List>) {
                std::string text;
                for (const Value& item : data) {
                    text += &item == data.data() ? "" : " ";
                    const bool nested = std::holds_alternative<Value::List>(item.data());
                    text += nested ? "[" + to_text(item) + "]" : to_text(item);
                }
                return text;
            } else {
                return fmt::to_string(data);
            }
        },
        value.data());
}

}  // namespace backtrack::cli
