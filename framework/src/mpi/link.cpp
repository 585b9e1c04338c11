#include "link.hpp"

#include <algorithm>
#include <thread>

namespace backtrack::detail {

Link::Link(std::unique_ptr<Network> network) : network_(std::move(network)), left_(network_->size()) {}

// Everyone reads up to the others' goodbyes, so that no letter is left on its way.
Link::~Link() {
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

std::optional<std::vector<std::string>> Link::share(std::vector<std::string> texts) {
    if (leads()) {
        send_to_followers({.kind = Message::Kind::texts, .texts = texts});
        return texts;
    }
    Message message = wait_for_any();
    return message.kind == Message::Kind::texts ? std::optional(std::move(message.texts)) : std::nullopt;
}

std::unique_ptr<Attendant> Link::join(Round& round) {
    if (leads()) {
        return size() == 1 ? nullptr : lead(*this, round, ++rounds_);
    }
    follow(*this, round, ++rounds_);
    return nullptr;
}

void Link::send_to_followers(const Message& message) {
    const std::string bytes = encode(message);
    for (int rank = 1; rank < size(); ++rank) {
        network_->send(rank, bytes);
    }
}

std::optional<std::pair<int, Message>> Link::receive() {
    const std::optional<Network::Letter> letter = network_->receive();
    if (!letter) {
        return std::nullopt;
    }
    Message message = decode(letter->bytes);
    if (message.kind == Message::Kind::goodbye) {
        left_[letter->sender] = true;
    }
    return std::pair(letter->sender, std::move(message));
}

Message Link::wait_for_any() {
    for (Patience patience;; patience.wait()) {
        if (auto received = receive()) {
            return std::move(received->second);
        }
    }
}

void Patience::wait() {
    std::this_thread::sleep_for(pause_);
    pause_ = std::min(pause_ + pause_ / 8, std::chrono::microseconds(2000));
}

std::shared_ptr<Companion> link_over(std::unique_ptr<Network> network) {
    return std::make_shared<Link>(std::move(network));
}

}  // namespace backtrack::detail
