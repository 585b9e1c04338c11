#include "backtrack/problems/exact_cover/matrix.hpp"

#include <algorithm>
#include <stdexcept>

#include "backtrack/problems/text/fields.hpp"

namespace backtrack::exact_cover {

namespace {

[[noreturn]] void refuse_item(std::string_view name, const std::string& cause) {
    throw std::invalid_argument("the item " + text::excerpt(name) + " " + cause);
}

}  // namespace

std::vector<std::string> Matrix::words(int option) const {
    std::vector<std::string> given;
    for (const auto [item, color] : entries(option)) {
        given.push_back(color == Entry::no_color ? name(item) : colored_words_[color]);
    }
    return given;
}

int Matrix::item_called(std::string_view name) const {
    const auto known = entry_of_word_.find(name);
    if (known == entry_of_word_.end() || known->second.color != Entry::no_color) {
        refuse_item(name, "is unknown");
    }
    return known->second.item;
}

void Matrix::set_cost(int option, std::int64_t cost) {
    if (option < 0 || option >= option_count() || cost < 0) {
        throw std::invalid_argument("a cost is 0 or more, and is for an option that has been added");
    }
    const std::int64_t others = total_cost_ - this->cost(option);
    if (cost > cost_limit - others) {
        throw std::invalid_argument("the costs come to more than the limit of 10^18");
    }
    costs_.resize(std::max<std::size_t>(costs_.size(), option + 1));
    costs_[option] = cost;
    total_cost_ = others + cost;
}

int Matrix::add_primary(std::string_view name, Multiplicity multiplicity) {
    if (multiplicity.least < 0 || multiplicity.most < std::max(multiplicity.least, 1)) {
        refuse_item(name, "needs a multiplicity whose upper bound is above 0, and not below its lower bound");
    }
    const int item = add_item(name, multiplicity, true);
    has_multiplicities_ = has_multiplicities_ || multiplicity != Multiplicity();
    return item;
}

int Matrix::add_item(std::string_view name, Multiplicity multiplicity, bool primary) {
    if (name.empty() ||
        std::ranges::any_of(name, [](char each) { return text::is_blank(each) || each == ':' || each == '|'; })) {
        refuse_item(name, "needs a name with no blank, ':' or '|' in it");
    }
    if (item_count() == item_limit) {
        throw std::invalid_argument("there are more items than the limit of " + std::to_string(item_limit));
    }
    if (!entry_of_word_.emplace(name, Entry{item_count()}).second) {
        refuse_item(name, "is declared twice");
    }
    items_.push_back({std::string(name), multiplicity, primary});
    return item_count() - 1;
}

/// For a word that has not been seen before.
Entry Matrix::add_color(std::string_view word) {
    const std::string_view item_name = word.substr(0, word.find(':'));
    const auto plain = entry_of_word_.find(item_name);
    if (plain == entry_of_word_.end()) {
        refuse_item(item_name.empty() ? word : item_name, "is unknown");
    }
    const Entry entry{plain->second.item, color_count()};
    if (is_primary(entry.item)) {
        refuse_item(item_name, "is primary, so it cannot have a colour");
    }
    if (word.size() == item_name.size() + 1) {
        refuse_item(item_name, "has no colour after its ':'");
    }
    colored_words_.emplace_back(word);
    entry_of_word_.emplace(word, entry);
    return entry;
}

void Matrix::add_entry(std::string_view word) {
    const auto known = entry_of_word_.find(word);
    const Entry entry = known != entry_of_word_.end() ? known->second : add_color(word);
    if (items_[entry.item].in_new_option) {
        refuse_item(name(entry.item), "is repeated in one option");
    }
    if (entries_.size() == entry_limit) {
        throw std::invalid_argument("the options hold more items than the limit of " + std::to_string(entry_limit));
    }
    entries_.push_back(entry);
    items_[entry.item].in_new_option = true;
}

int Matrix::finish_option() {
    if (static_cast<int>(entries_.size()) == entry_count()) {
        throw std::invalid_argument("an option needs at least one item");
    }
    starts_.push_back(static_cast<int>(entries_.size()));
    for (const Entry& entry : entries(option_count() - 1)) {
        items_[entry.item].in_new_option = false;
    }
    return option_count() - 1;
}

void Matrix::abandon_option() {
    for (; static_cast<int>(entries_.size()) > entry_count(); entries_.pop_back()) {
        items_[entries_.back().item].in_new_option = false;
    }
}

}  // namespace backtrack::exact_cover
