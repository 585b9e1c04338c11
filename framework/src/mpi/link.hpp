#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/cluster_hook.hpp"
#include "message.hpp"

namespace backtrack::detail {

/// A cluster's messages over a network. The leader never waits for a follower, except for the tasks that it has lent
/// and for a last goodbye, so followers may be rounds behind, or leave between rounds.
class Link final : public ClusterHook {
public:
    explicit Link(std::unique_ptr<Network> network);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link() override;

    int rank() const override { return network_->rank(); }
    int size() const override { return network_->size(); }
    std::vector<std::vector<std::string>> gather(std::vector<std::string> texts) override;
    std::optional<std::vector<std::string>> share(std::vector<std::string> texts) override;
    std::unique_ptr<HookSession> join(Round& round) override;

    void send(int receiver, const Message& message);
    void send_to_followers(const Message& message);

    /// A message and its sender, if one has come.
    std::optional<std::pair<int, Message>> receive();

    bool has_left(int rank) const { return left_[rank]; }

private:
    void leave();
    std::pair<int, Message> wait_for_any();

    std::unique_ptr<Network> network_;
    std::vector<bool> left_;
    std::uint64_t rounds_ = 0;
    bool gone_ = false;
};

/// Sleeps between looks at the network, for longer and longer. MPI's own waiting would spin on a core.
class Backoff {
public:
    void wait();

private:
    std::chrono::microseconds pause_{20};
};

/// Lends tasks to the followers, and takes back their slices.
std::unique_ptr<HookSession> lead(Link& link, Round& round, std::uint64_t number);

/// Works for the leader until the round is over, and then sets its `known_status`.
void follow(Link& link, Round& round, std::uint64_t number);

}  // namespace backtrack::detail
