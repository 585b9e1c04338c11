#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/problems/salesman/cities.hpp"

namespace backtrack::salesman {

enum class CityFormat {
    automatic,
    tsplib,
    places,  ///< a table with a row of coordinates for each
    matrix,  ///< a table of distances
};

struct CityFileOptions {
    CityFormat format = CityFormat::automatic;
    std::string metric{};  ///< one of `metric_names`, in any case; empty for what the file says, or else `euclidean`

    /// Those of the coordinates in a table of places: two headings, or two numbers from 1. A latitude comes first.
    std::optional<std::pair<std::string, std::string>> columns{};
    std::string encoding{};  ///< as for `text::LineReader`
};

/// `euclidean`, `great-circle`, and TSPLIB's.
std::vector<std::string> metric_names();

/// Reads all of `input`; see docs/salesman.md. Throws `InputError`, or std::invalid_argument for an unknown metric.
Cities read_cities(std::istream& input, const CityFileOptions& options = {});

}  // namespace backtrack::salesman
