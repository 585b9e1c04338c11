#include "backtrack/cli/parameters.hpp"

#include <algorithm>
#include <climits>
#include <sstream>
#include <stdexcept>

#include "numbers.hpp"

namespace backtrack::cli {

int Instance::number(std::string_view name) const { return detail::parse_int(name, text(name), INT_MIN, INT_MAX); }

const std::string& Instance::text(std::string_view name) const {
    const auto found = values_.find(name);
    if (found == values_.end()) {
        throw std::logic_error("the parameter " + std::string(name) + " is not declared, or was not given");
    }
    return found->second;
}

bool Instance::has(std::string_view name) const {
    if (std::ranges::find(*parameters_, name, &Parameter::name) == parameters_->end()) {
        throw std::logic_error("the command has no parameter " + std::string(name));
    }
    return values_.contains(name);
}

std::vector<std::string> Instance::texts(std::string_view name) const {
    return has(name) ? detail::each_value(values_, name) : std::vector<std::string>{};
}

std::vector<std::string> detail::each_value(const Values& values, std::string_view name) {
    std::vector<std::string> parts;
    const auto entry = values.find(name);
    std::istringstream joined(entry != values.end() ? entry->second + '\0' : "");
    for (std::string part; std::getline(joined, part, '\0');) {
        parts.push_back(part);
    }
    return parts;
}

}  // namespace backtrack::cli
