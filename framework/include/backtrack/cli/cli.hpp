#pragma once

// The command-line driver that any problem can use. Link with backtrack::cli.

#include "backtrack/cli/answer.hpp"
#include "backtrack/cli/command.hpp"
#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/job.hpp"
#include "backtrack/cli/parameters.hpp"
#include "backtrack/cli/printer.hpp"
#include "backtrack/cli/request.hpp"
#include "backtrack/cli/value.hpp"
