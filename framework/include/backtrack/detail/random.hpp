#pragma once

#include <cstdint>

namespace backtrack::detail {

/// SplitMix64. The standard distributions and std::shuffle differ between libraries, and a seed must mean the same
/// tree everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t value = state_ += 0x9e3779b97f4a7c15;
        value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
        return value ^ (value >> 31);
    }

    /// A number from 0 to `bound` - 1.
    std::uint64_t below(std::uint64_t bound) { return static_cast<std::uint64_t>(__uint128_t{next()} * bound >> 64); }

private:
    std::uint64_t state_;
};

/// The seed of the `index`th thing that descends from `seed`.
inline std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t index) {
    return Random(Random(seed).next() ^ index).next();
}

}  // namespace backtrack::detail
