#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/layer_count/layer_watch.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void LayerWatch::add(KeySample& sample) {
    for (const std::uint64_t hash : std::exchange(sample.hashes, {})) {
        if ((hash & mask_) == 0) {
            hashes_.push_back(hash);
        }
    }
    digest_ += std::exchange(sample.digest, 0);
    sample.mask = mask_;
}

BACKTRACK_DEFINITION void LayerWatch::end_layer() {
    constexpr std::size_t most_keys = 512;
    constexpr std::size_t least_repeats = 64;
    constexpr int first_bit = 16;  // the lower ones choose a thread

    has_come_round_ = layers_ != 0 && digest_ == earlier_digest_;
    earlier_digest_ = std::has_single_bit(++layers_) ? digest_ : earlier_digest_;
    digest_ = 0;
    if (hashes_.size() < judged_ + judged_ / 4 + least_repeats) {
        return;
    }
    std::ranges::sort(hashes_);
    std::size_t keys = 1;
    for (std::size_t place = 1; place < hashes_.size(); ++place) {
        keys += hashes_[place] != hashes_[place - 1] ? 1 : 0;
    }
    repeats_work_ = hashes_.size() > 2 * keys + least_repeats;
    for (; keys > most_keys; keys /= 2) {
        mask_ = mask_ << 1 | std::uint64_t{1} << first_bit;
    }
    std::erase_if(hashes_, [this](std::uint64_t hash) { return (hash & mask_) != 0; });
    judged_ = hashes_.size();
}

}  // namespace backtrack::detail
