#pragma once

#include <string>
#include <string_view>

namespace backtrack::text {

/// What `to_utf8` puts for bytes that mean nothing in their encoding.
inline constexpr std::string_view unreadable_mark = "\uFFFD";

/// Throws std::invalid_argument unless ICU knows the encoding.
std::string to_utf8(std::string_view bytes, const std::string& encoding);

/// The encoding that the byte order mark of `bytes` names, or UTF-8 if they have none.
std::string marked_encoding(std::string_view bytes);

}  // namespace backtrack::text
