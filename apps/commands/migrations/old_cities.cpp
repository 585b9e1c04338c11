#include <sstream>

#include "backtrack/input_error.hpp"
#include "backtrack/problems/salesman/city_file.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "migrations.hpp"

namespace backtrack::app::migrations {

void migrate_tsp(cli::SavedSearch& search) try {
    if (is_old(search)) {
        migrate_text(search);
        std::istringstream input(search.input);
        salesman::read_cities(input);
    }
} catch (const InputError&) {
    // A metric that is asked for by name is not questioned.
    const std::string words = text::lower_case(search.input);
    const std::size_t start =
        words.find_first_not_of(": \t", words.rfind("edge_weight_type") + std::string_view("edge_weight_type").size());
    search.options["--metric"] = words.substr(start, words.find_first_of(" \t\r\n", start) - start);
}

}  // namespace backtrack::app::migrations
