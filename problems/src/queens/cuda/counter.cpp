// Feeds the jobs of a batch to the card's two streams in turn, so that it has a wave to go on with while the host reads
// the last and plans the next.

#include "counter.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <variant>

#include "jobs.hpp"

namespace backtrack::queens::gpu {

namespace {

/// A plan for a division, or for a share of one.
struct Share {
    detail::Plan plan;
    std::size_t division;  ///< its place in the batch
};

/// The shares of some divisions that are still to be counted, and the counts so far.
class Batch {
public:
    explicit Batch(std::span<const detail::Division> divisions) : divisions_(divisions), counts_(divisions.size()) {}

    /// Up to `most`, each with keys that the kernels can take.
    std::vector<Share> take(std::size_t most) {
        std::vector<Share> shares;
        while (shares.size() < most && (!waiting_.empty() || planned_ < divisions_.size())) {
            if (waiting_.empty()) {
                plan_next();
                continue;
            }
            const Share share = waiting_.back();
            waiting_.pop_back();
            if (share.plan.key_bits <= most_key_bits) {
                shares.push_back(share);
            } else {
                add(split_for_shorter_keys(share.plan), share.division);
            }
        }
        return shares;
    }

    /// A share whose lists did not fit adds nothing, and is taken again, whole or split.
    void record(const Share& share, const Result& result) {
        for (int side = 0; side < 2; ++side) {
            if (result.lists[side].outcome == Listing::too_large) {
                return add(split_for_shorter_list(share.plan, side), share.division);
            }
        }
        if (result.lists[0].outcome == Listing::no_room || result.lists[1].outcome == Listing::no_room) {
            return waiting_.push_back(share);
        }
        counts_[share.division] +=
            Count(divisions_[share.division].weight) * (result.weight / (share.plan.ranks ? 1 : 2));
    }

    std::vector<Count> counts() && { return std::move(counts_); }

private:
    void plan_next() {
        const std::size_t division = planned_++;
        const std::variant<detail::Plan, std::uint64_t> planned = plan_of(divisions_[division]);
        if (const auto* const plan = std::get_if<detail::Plan>(&planned)) {
            waiting_.push_back({*plan, division});
        } else {
            counts_[division] = std::get<std::uint64_t>(planned);
        }
    }

    void add(const std::array<detail::Plan, 2>& plans, std::size_t division) {
        for (const detail::Plan& plan : plans) {
            waiting_.push_back({plan, division});
        }
    }

    std::span<const detail::Division> divisions_;
    std::vector<Count> counts_;
    std::size_t planned_ = 0;
    std::vector<Share> waiting_;
};

}  // namespace

Counter::Counter(int index, std::optional<std::size_t> memory) : card_(index, memory) {}

std::optional<std::vector<Count>> Counter::count(std::span<const detail::Division> divisions,
                                                 const std::function<bool()>& gives_up) {
    // Waves aim at this share of the room. So one that overflowed is followed by a smaller one, and one job fits.
    constexpr double wanted_load = 2.0 / 3;

    Batch batch(divisions);
    std::array<std::vector<Share>, Card::streams> running;
    const auto is_idle = [](const std::vector<Share>& shares) { return shares.empty(); };
    for (std::size_t stream = 0;; stream = (stream + 1) % Card::streams) {
        // Also with no wave of this batch on it, since the last batch may have been given up.
        const Card::Finished finished = card_.wait(stream);
        std::vector<Share>& shares = running[stream];
        for (std::size_t job = 0; job < shares.size(); ++job) {
            batch.record(shares[job], finished.results[job]);
        }
        if (shares.size() == wave_size_ || (!shares.empty() && finished.load > wanted_load)) {
            const double fitting = static_cast<double>(shares.size()) * wanted_load / finished.load;
            const std::size_t most = std::min(2 * wave_size_, card_.most_jobs());
            wave_size_ = static_cast<std::size_t>(std::clamp(fitting, 1.0, static_cast<double>(most)));
        }
        if (gives_up()) {
            return std::nullopt;
        }
        shares = batch.take(wave_size_);
        if (!shares.empty()) {
            std::vector<Job> jobs(shares.size());
            std::ranges::transform(shares, jobs.begin(), job_of, &Share::plan);
            card_.start(stream, jobs);
        } else if (std::ranges::all_of(running, is_idle)) {
            return std::move(batch).counts();
        }
    }
}

}  // namespace backtrack::queens::gpu
