#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/layer_count/layer.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void UpperWords::add(std::size_t entry, std::span<const std::uint64_t> words, bool carry) {
    for (std::size_t place = 0; place < words.size() || carry; ++place) {
        if (place == width_) {
            widen(width_ + 1);
        }
        if ((entry + 1) * width_ > words_.size()) {
            words_.resize((entry + 1 + entry / 8) * width_);
        }
        std::uint64_t& word = words_[entry * width_ + place];
        const __uint128_t sum = __uint128_t{word} + (place < words.size() ? words[place] : 0) + (carry ? 1 : 0);
        word = static_cast<std::uint64_t>(sum);
        carry = sum >> 64 != 0;
    }
}

BACKTRACK_DEFINITION void UpperWords::widen(std::size_t width) {
    const std::size_t entries = width_ == 0 ? 0 : words_.size() / width_;
    std::vector<std::uint64_t> wider(entries * width);
    for (std::size_t entry = 0; entry < entries; ++entry) {
        std::ranges::copy(of(entry), wider.data() + entry * width);
    }
    words_ = std::move(wider);
    width_ = width;
}

BACKTRACK_DEFINITION BigCount UpperWords::with(std::size_t entry, const Paths& paths) const {
    const BigCount base = BigCount(UINT64_MAX) + 1;
    BigCount number;
    for (const std::uint64_t word : of(entry) | std::views::reverse) {
        number = number * base + word;
    }
    return (number * base + paths.high) * base + paths.low;
}

}  // namespace backtrack::detail
