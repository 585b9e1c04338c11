#pragma once

#include <functional>
#include <memory>

#include "backtrack/cli/command.hpp"
#include "backtrack/cp/job.hpp"
#include "backtrack/problems/flatzinc/flatzinc_file.hpp"

namespace backtrack::app {

/// The data of an instance.
struct ReadModel {
    std::shared_ptr<const flatzinc::FlatModel> flat;

    /// Turns what `FlatModel::show` gives into the text to print. It may be empty, and is called from any thread.
    std::function<std::string(const std::string&)> format{};
};

/// Reads FlatZinc as the parameters of `source` say, and gives it the notes. Throws InputError.
ReadModel read_flat_model(std::istream& input, std::string_view encoding, cli::Source& source);

/// Makes the job of a strategy from its tree.
using FlatJobMaker =
    std::function<cli::Job(const flatzinc::FlatModel&, const cp::Tree&, const cli::Printer<cp::Tree>&)>;

/// The command `flatzinc`, for a front end whose jobs are not just those of `cp::job`.
cli::Command flatzinc_command(const FlatJobMaker& make_job);

}  // namespace backtrack::app
