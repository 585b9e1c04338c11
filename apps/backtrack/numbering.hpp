#pragma once

#include <string>
#include <vector>

namespace backtrack::app {

/// "2 4 1 3" for {1, 3, 0, 2}: text counts from 1.
inline std::string from_one(const std::vector<int>& indices) {
    std::string text;
    for (const int index : indices) {
        text += text.empty() ? "" : " ";
        text += std::to_string(index + 1);
    }
    return text;
}

}  // namespace backtrack::app
