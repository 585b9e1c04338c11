#include <boost/crc.hpp>

#include "migrations.hpp"

namespace backtrack::app::migrations {

void migrate_flatzinc(cli::SavedSearch& search) {
    std::map<std::string, std::string>& old = search.options;
    // Pruners were named after the kinds of constraints.
    const bool has_names = is_old(search) && (search.input.find("mzn_constraint_name") != std::string::npos ||
                                              search.input.find("mzn_expression_name") != std::string::npos);
    if (has_names) {
        old["--pruners-by"] = "kind";
    }
    if (!old.contains("flatzinc")) {
        migrate_text(search);
        return;
    }
    // The input is that of the present run. For a piped model the checksum was always 0, which proves nothing.
    boost::crc_32_type checksum;
    checksum.process_bytes(search.input.data(), search.input.size());
    if (old["flatzinc"] != std::to_string(checksum.checksum())) {
        search.input.clear();  // so it is of another model
    }
    std::map<std::string, std::string> options{
        {"verb", "solve"}, {"problem", "flatzinc"}, {"FILE", "-"}, {"--strategy", old["search"]}};
    if (old["search"] == "free") {
        options["--free-search"];
    }
    options.insert(old.extract("--pruners-by"));
    if (old["seed"] != "0") {
        options["--random-seed"] = old["seed"];
    }
    old = std::move(options);
}

}  // namespace backtrack::app::migrations
