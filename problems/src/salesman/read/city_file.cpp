#include "backtrack/problems/salesman/tsplib_file.hpp"
#include "written.hpp"

namespace backtrack::salesman {

Cities read_cities(std::istream& input, const CityFileOptions& options) {
    text::LineReader lines(input, text::LineReader::default_line_limit, options.encoding);
    if (options.format == CityFormat::automatic ? !is_tsplib(lines) : options.format != CityFormat::tsplib) {
        return to_cities(read_city_table(lines, options));
    }
    if (options.columns) {
        throw InputError("--columns is for a table of places, and this is TSPLIB");
    }
    return to_cities(read_tsplib(lines, find_metric(options.metric), false));
}

Distances read_tsplib(std::istream& input, std::string_view encoding) {
    Cities cities = read_cities(input, {.format = CityFormat::tsplib, .encoding = std::string(encoding)});
    if (cities.decimals > 0 || !cities.fixed.pairs.empty()) {
        throw InputError("the file has decimals or fixed edges, which only read_cities gives");
    }
    return std::move(cities.distances);
}

}  // namespace backtrack::salesman
