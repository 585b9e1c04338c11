#include "backtrack/cli/parameters.hpp"

#include <climits>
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

}  // namespace backtrack::cli
