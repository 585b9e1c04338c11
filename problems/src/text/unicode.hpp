#pragma once

#include <string>
#include <string_view>

namespace backtrack::text {

/// Appends `code_point` to `text` in UTF-8.
void append_utf8(std::string& text, char32_t code_point);

/// `bytes` as valid UTF-8, with stray bytes read as Windows-1252, non-breaking spaces made plain and invisible marks
/// dropped.
std::string plain_utf8(std::string_view bytes);

}  // namespace backtrack::text
