#include "json.hpp"

#include <nlohmann/json.hpp>

#include "common/control_characters.hpp"

namespace backtrack::cli::detail {

namespace {

using Json = nlohmann::ordered_json;

Json convert(const Value& value) {
    return std::visit(
        []<class T>(const T& data) -> Json {
            if constexpr (std::same_as<T, std::monostate>) {
                return nullptr;
            } else if constexpr (std::same_as<T, Value::List>) {
                Json items = Json::array();
                for (const Value& item : data) {
                    items.push_back(convert(item));
                }
                return items;
            } else {
                return data;
            }
        },
        value.data());
}

Json convert_fields(const Fields& fields) {
    Json object = Json::object();
    for (const auto& [key, value] : fields) {
        object[key] = convert(value);
    }
    return object;
}

}  // namespace

std::string to_json(const Fields& fields, const Objects& objects) {
    Json record = convert_fields(fields);
    for (const auto& [key, object] : objects) {
        record[key] = convert_fields(object);
    }
    return backtrack::detail::escape_controls(record.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace backtrack::cli::detail
