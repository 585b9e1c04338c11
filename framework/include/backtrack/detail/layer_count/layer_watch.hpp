#pragma once

// A count by layers merges equal keys only within a layer. This watches a sample of the keys, to see whether it does
// the same work again at other depths.

#include <cstdint>
#include <vector>

namespace backtrack::detail {

/// Of the keys in a part of one layer.
struct KeySample {
    std::uint64_t mask = 0;  ///< a hash is in the sample if it has none of these bits
    std::vector<std::uint64_t> hashes;
    std::uint64_t digest = 0;  ///< the sum of all hashes
};

class LayerWatch {
public:
    /// Takes what `sample` holds, and makes it ready for the next layer.
    void add(KeySample& sample);

    /// Once all parts of a layer are added.
    void end_layer();

    /// Whether a layer has the same keys as an earlier one, as one soon will if there is a cycle.
    bool has_come_round() const { return has_come_round_; }

    /// Whether a table would so far have entered fewer than half as many nodes.
    bool repeats_work() const { return repeats_work_; }

private:
    std::vector<std::uint64_t> hashes_;  ///< once for each layer that they were in
    std::size_t judged_ = 0;             ///< how many they were when they were last looked at
    std::uint64_t mask_ = 0;
    std::uint64_t digest_ = 0;
    std::uint64_t earlier_digest_ = 0;  ///< of the last layer whose number was a power of two
    std::uint64_t layers_ = 0;
    bool has_come_round_ = false;
    bool repeats_work_ = false;
};

}  // namespace backtrack::detail
