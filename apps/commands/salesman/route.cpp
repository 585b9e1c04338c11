#include "salesman/route.hpp"

#include <cmath>

#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/salesman/city_file.hpp"
#include "names.hpp"

namespace backtrack::app {

namespace {

std::optional<int> city_called(const std::string& option, const cli::Instance& parameters,
                               const std::vector<std::string>& names) {
    if (!parameters.has(option)) {
        return std::nullopt;
    }
    const std::string& name = parameters.text(option);
    if (const auto count = std::ranges::count(names, name); count != 1) {
        throw cli::UsageError(option + ": " + (count == 0 ? "no city is" : "several cities are") + " called " +
                              text::excerpt(name) + "; the first is " + text::excerpt(names.front()));
    }
    return static_cast<int>(std::ranges::find(names, name) - names.begin());
}

}  // namespace

cli::Parameter metric_option() {
    return cli::text("--metric", "NAME",
                     "how far coordinates are apart: euclidean, great-circle, or TSPLIB's, such as EUC_2D");
}

std::string metric_of(const cli::Instance& parameters) {
    if (!parameters.has("--metric")) {
        return "";
    }
    std::string choices;
    for (const std::string& name : salesman::metric_names()) {
        if (text::lower_case(name) == text::lower_case(parameters.text("--metric"))) {
            return name;
        }
        choices += (choices.empty() ? "" : ", ") + name;
    }
    throw cli::UsageError("unknown --metric " + text::excerpt(parameters.text("--metric")) +
                          "; choose from: " + choices);
}

cli::Amend whole_lengths(int decimals) {
    return [decimals](cli::Answer& answer) {
        for (cli::Value* value : {&answer.score->cost, &answer.score->bound}) {
            if (const auto* real = std::get_if<double>(&value->data()); real != nullptr && decimals == 0) {
                *value = static_cast<std::int64_t>(std::ceil(*real));
            }
        }
    };
}

Route::Route(salesman::Cities cities, const cli::Instance& parameters) try
    : cities_(std::move(cities)),
      unit_(std::pow(10.0, cities_.decimals)),
      is_path_(parameters.has("--path")),
      from_(city_called("--from", parameters, cities_.names)),
      to_(city_called("--to", parameters, cities_.names)) {
    if (to_ && !is_path_) {
        throw cli::UsageError("--to needs --path, since a tour ends where it began");
    }
    if (is_path_) {
        cities_ = salesman::open_paths(cities_, from_, to_);
    }
} catch (const std::invalid_argument& fault) {
    throw cli::UsageError(std::string("--path: ") + fault.what());
}

std::string Route::name(int city) const { return is_path_ && city == 0 ? "(ends)" : as_word(cities_.names[city]); }

std::vector<int> Route::arranged(std::vector<int> tour) const {
    if (!is_path_) {
        std::ranges::rotate(tour, std::ranges::find(tour, from_.value_or(0)));
        return tour;
    }
    tour.erase(tour.begin());
    if ((from_ && tour.front() != *from_ + 1) || (to_ && tour.back() != *to_ + 1)) {
        std::ranges::reverse(tour);
    }
    return tour;
}

std::string Route::text(const std::vector<int>& tour) const {
    std::string line;
    for (const int city : arranged(tour)) {
        line += (line.empty() ? "" : " ") + name(city);
    }
    return line;
}

cli::Value Route::json(const std::vector<int>& tour) const {
    const bool are_numbers =
        std::all_of(cities_.names.begin() + (is_path_ ? 1 : 0), cities_.names.end(), is_plain_number);
    cli::Value::List list;
    for (const int city : arranged(tour)) {
        list.push_back(are_numbers ? cli::Value(std::stoll(cities_.names[city])) : cli::Value(cities_.names[city]));
    }
    return list;
}

}  // namespace backtrack::app
