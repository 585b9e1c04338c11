#include "backtrack/cli/parameters.hpp"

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

std::vector<std::string> Instance::texts(std::string_view name) const {
    std::vector<std::string> parts;
    std::istringstream joined(has(name) ? text(name) + '\0' : "");
    for (std::string part; std::getline(joined, part, '\0');) {
        parts.push_back(part);
    }
    return parts;
}

}  // namespace backtrack::cli
