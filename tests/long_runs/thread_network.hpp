// A network whose processes are threads.
#pragma once

#include <deque>
#include <mutex>
#include <set>

#include "backtrack/mpi/detail/network.hpp"

namespace test {

struct Mailboxes {
    std::mutex mutex;
    std::vector<std::deque<backtrack::detail::Network::Packet>> boxes;
    std::size_t packets = 0;
    std::set<std::shared_ptr<const std::string>> buffers;
};

class ThreadNetwork final : public backtrack::detail::Network {
public:
    ThreadNetwork(Mailboxes& post, int rank) : post_(post), rank_(rank) {}

    int rank() const override { return rank_; }
    int size() const override { return static_cast<int>(post_.boxes.size()); }

    void send(int receiver, std::shared_ptr<const std::string> bytes) override {
        const std::lock_guard lock(post_.mutex);
        post_.boxes[receiver].push_back({rank_, *bytes});
        post_.buffers.insert(std::move(bytes));
        ++post_.packets;
    }

    std::optional<Packet> receive() override {
        const std::lock_guard lock(post_.mutex);
        auto& box = post_.boxes[rank_];
        if (box.empty()) {
            return std::nullopt;
        }
        Packet packet = std::move(box.front());
        box.pop_front();
        return packet;
    }

private:
    Mailboxes& post_;
    int rank_;
};

}  // namespace test
