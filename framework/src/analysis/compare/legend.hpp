#pragma once

// The legend of the comparison page, with which a reader picks lines out of the charts. Whatever belongs to one row,
// anywhere on the page, has the row's number in the attribute `data-line`.

#include <string>
#include <string_view>
#include <vector>

namespace backtrack::analysis::detail {

/// A button for each of `shown`. A name's place among `names` is its number.
std::string legend(const std::vector<std::string>& shown, const std::vector<std::string>& names);

std::string_view legend_style();

/// A script element for the end of the page. It has no names in it.
std::string_view legend_script();

}  // namespace backtrack::analysis::detail
