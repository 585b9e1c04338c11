#include "link.hpp"

#include <algorithm>
#include <stdexcept>
#include <thread>

namespace backtrack::detail {

Link::Link(std::unique_ptr<Network> network) : network_(std::move(network)), left_(network_->size()) {
    network_->before_shutdown = [this] { leave(); };
}

Link::~Link() {
    leave();
    network_->before_shutdown = nullptr;
}

// Everyone reads up to the others' goodbyes, so that no packet is left on its way.
void Link::leave() {
    if (std::exchange(gone_, true)) {
        return;
    }
    try {
        if (leads()) {
            send_to_followers({Message::Kind::goodbye});
        } else {
            send(0, {Message::Kind::goodbye});
        }
        while (std::ranges::count(left_, true) < (leads() ? size() - 1 : 1)) {
            wait_for_any();
        }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the results are out, and nobody can be told
    }
}

std::vector<std::vector<std::string>> Link::gather(std::vector<std::string> texts) {
    if (!leads()) {
        send(0, {.kind = Message::Kind::texts, .texts = std::move(texts)});
        return {};
    }
    std::vector<std::vector<std::string>> all(size());
    all.front() = std::move(texts);
    for (int heard = 1; heard < size(); ++heard) {
        auto [sender, message] = wait_for_any();
        all[sender] = std::move(message.texts);
    }
    return all;
}

std::optional<std::vector<std::string>> Link::share(std::vector<std::string> texts) {
    if (leads()) {
        send_to_followers({.kind = Message::Kind::texts, .texts = texts});
        return texts;
    }
    Message message = wait_for_any().second;
    return message.kind == Message::Kind::texts ? std::optional(std::move(message.texts)) : std::nullopt;
}

std::unique_ptr<HookSession> Link::join(Round& round) {
    if (gone_) {
        throw std::logic_error("a cluster cannot be used after MPI_Finalize");
    }
    if (leads()) {
        return size() == 1 ? nullptr : lead(*this, round, ++rounds_);
    }
    follow(*this, round, ++rounds_);
    return nullptr;
}

void Link::send(int receiver, const Message& message) {
    network_->send(receiver, std::make_shared<const std::string>(encode(message)));
}

void Link::send_to_followers(const Message& message) {
    const auto bytes = std::make_shared<const std::string>(encode(message));
    for (int rank = 1; rank < size(); ++rank) {
        network_->send(rank, bytes);
    }
}

std::optional<std::pair<int, Message>> Link::receive() {
    const std::optional<Network::Packet> packet = network_->receive();
    if (!packet) {
        return std::nullopt;
    }
    Message message = decode(packet->bytes);
    if (message.kind == Message::Kind::goodbye) {
        left_[packet->sender] = true;
    }
    return std::pair(packet->sender, std::move(message));
}

std::pair<int, Message> Link::wait_for_any() {
    for (Backoff backoff;; backoff.wait()) {
        if (auto received = receive()) {
            return std::move(*received);
        }
    }
}

void Backoff::wait() {
    std::this_thread::sleep_for(pause_);
    pause_ = std::min(pause_ + pause_ / 8, std::chrono::microseconds(2000));
}

std::shared_ptr<ClusterHook> make_cluster_hook(std::unique_ptr<Network> network) {
    return std::make_shared<Link>(std::move(network));
}

std::shared_ptr<RunHook> link_over(std::unique_ptr<Network> network) { return make_cluster_hook(std::move(network)); }

}  // namespace backtrack::detail
