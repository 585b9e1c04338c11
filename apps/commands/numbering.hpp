#pragma once

#include <string>
#include <vector>

namespace backtrack::app {

/// Text counts from 1.
inline std::string one_based(int index) { return std::to_string(index + 1); }

/// "2 4 1 3" for {1, 3, 0, 2}.
inline std::string from_one(const std::vector<int>& indices) {
    std::string text;
    for (const int index : indices) {
        text += text.empty() ? "" : " ";
        text += one_based(index);
    }
    return text;
}

}  // namespace backtrack::app
