#include "page.hpp"

#include <fmt/format.h>

#include "wording.hpp"

namespace backtrack::analysis::detail {

namespace {

constexpr std::string_view common_style = R"(
:root { color-scheme: light dark; --ink: #1c2330; --faint: #667085; --line: #dde1e8; --paper: #fff; --shade: #f4f6f9;
        --good: #14833b; --bad: #c62828; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ef; --faint: #98a2b3; --line: #333b48; --paper: #14181f; --shade: #1d232d; --good: #4cc878; --bad: #ff7b72; }
}
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 1180px; margin: 0 auto;
       padding: 24px; }
h1 { font-size: 24px; margin: 0 0 4px; overflow-wrap: anywhere; }
h2 { font-size: 18px; margin: 32px 0 8px; overflow-wrap: anywhere; }
.note { color: var(--faint); margin: 6px 0; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 18px; margin: 10px 0; font-size: 14px; }
)";

}  // namespace

std::string page(std::string_view title, std::string_view style, std::string_view body) {
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>{0}</title>\n<style>{1}{2}</style>\n</head>\n<body>\n<h1>{0}</h1>\n{3}</body>\n</html>\n",
        for_html(title), common_style, style, body);
}

}  // namespace backtrack::analysis::detail
