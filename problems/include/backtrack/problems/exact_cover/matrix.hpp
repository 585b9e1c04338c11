#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace backtrack::exact_cover {

/// One item of an option.
struct Entry {
    static constexpr int no_color = -1;

    int item = 0;
    int color = no_color;  ///< a number for the item together with its colour: `x:red` and `y:red` have two
};

/// How many options of a solution hold a primary item.
struct Multiplicity {
    int least = 1;
    int most = 1;

    bool operator==(const Multiplicity&) const = default;
};

/// Items, and options that are sets of them. A solution is a set of options that holds each primary item once, or as
/// often as its multiplicity says. It holds a secondary item at most once, or any number of times in one colour.
///
/// Items and options are numbered from 0, in the order that they were added. The functions that add them return
/// that number, or throw std::invalid_argument with the cause and add nothing.
class Matrix {
public:
    static constexpr int item_limit = 10'000'000;

    /// Of all options together.
    static constexpr int entry_limit = 100'000'000;

    /// Of all options together.
    static constexpr std::int64_t cost_limit = 1'000'000'000'000'000'000;

    /// A name is new, is not empty, and has no blank, `:` or `|`. A multiplicity must allow at least one option.
    int add_primary(std::string_view name, Multiplicity multiplicity = {});
    int add_secondary(std::string_view name) { return add_item(name, {0, 1}, false); }

    /// Each word is an item's name, or `name:colour` for a secondary one. There is at least one, and no item comes
    /// twice. An option with no primary item is in no solution.
    template <std::ranges::input_range Words = std::initializer_list<std::string_view>>
        requires std::convertible_to<std::ranges::range_reference_t<Words>, std::string_view>
    int add_option(Words&& words) {
        try {
            for (const auto& word : words) {
                add_entry(word);
            }
            return finish_option();
        } catch (...) {
            abandon_option();
            throw;
        }
    }

    /// Gives an option a cost, which is 0 or more. An option that is given none costs 0.
    void set_cost(int option, std::int64_t cost);

    bool has_costs() const { return !costs_.empty(); }
    std::int64_t cost(int option) const { return option < std::ssize(costs_) ? costs_[option] : 0; }

    /// Whether some primary item is to be held otherwise than once.
    bool has_multiplicities() const { return has_multiplicities_; }

    /// That of a secondary item is from 0 to 1.
    Multiplicity multiplicity(int item) const { return items_[item].multiplicity; }

    int item_count() const { return static_cast<int>(items_.size()); }
    int option_count() const { return static_cast<int>(starts_.size()) - 1; }
    int entry_count() const { return starts_.back(); }

    /// Every `Entry::color` is less than this.
    int color_count() const { return static_cast<int>(colored_words_.size()); }

    bool has_item(std::string_view name) const { return entry_of_word_.contains(name); }
    int item_called(std::string_view name) const;  ///< throws std::invalid_argument if none is
    bool is_primary(int item) const { return items_[item].primary; }
    const std::string& name(int item) const { return items_[item].name; }

    /// The view lasts until an option is added.
    std::span<const Entry> entries(int option) const {
        return {entries_.data() + starts_[option], entries_.data() + starts_[option + 1]};
    }

    /// An option as it was given, without its cost.
    std::vector<std::string> words(int option) const;

private:
    struct Item {
        std::string name;
        Multiplicity multiplicity;
        bool primary = true;
        bool in_new_option = false;
    };

    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    int add_item(std::string_view name, Multiplicity multiplicity, bool primary);
    Entry add_color(std::string_view word);
    void add_entry(std::string_view word);
    int finish_option();
    void abandon_option();

    std::vector<Item> items_;
    std::vector<std::string> colored_words_;
    std::unordered_map<std::string, Entry, Hash, std::equal_to<>> entry_of_word_;
    std::vector<Entry> entries_;
    std::vector<int> starts_{0};       ///< of each option in `entries_`, and of the next
    std::vector<std::int64_t> costs_;  ///< up to the last option that was given one
    std::int64_t total_cost_ = 0;
    bool has_multiplicities_ = false;
};

}  // namespace backtrack::exact_cover
