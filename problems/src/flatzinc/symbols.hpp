#pragma once

#include <charconv>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "term.hpp"

namespace backtrack::flatzinc {

/// What the declared names stand for. Nearly all the variables of a large file are numbered in series, as
/// X_INTRODUCED_17_ is. Those are kept in arrays, which are several times smaller and faster than a hash table.
class Symbols {
public:
    std::optional<Term> find(const std::string& name) const {
        if (const std::optional<Numbered> numbered = split(name)) {
            const auto series = series_.find(numbered->stem);
            if (series != series_.end() && numbered->number < series->second.size() &&
                series->second[numbered->number].kind != Term::Kind::integer) {
                const Member member = series->second[numbered->number];
                return Term{member.kind, member.variable};
            }
        }
        const auto other = others_.find(name);
        return other != others_.end() ? std::optional(other->second) : std::nullopt;
    }

    /// False if the name is known already.
    bool add(const std::string& name, Term value) {
        constexpr std::size_t most_series = 16;
        constexpr std::size_t room_for_gaps = 8;  // places in all arrays, for each name so far
        if (find(name)) {
            return false;
        }
        const std::optional<Numbered> numbered = value.is_variable() ? split(name) : std::nullopt;
        if (++count_; numbered && numbered->number < room_for_gaps * count_ &&
                      (series_.size() < most_series || series_.contains(numbered->stem))) {
            std::vector<Member>& series = series_[{std::string(numbered->stem.first), numbered->stem.second}];
            series.resize(std::max<std::size_t>(series.size(), numbered->number + 1));
            series[numbered->number] = {value.kind, value.variable().index};
        } else {
            others_.emplace(name, std::move(value));
        }
        return true;
    }

private:
    struct Member {
        Term::Kind kind = Term::Kind::integer;  ///< for none
        std::int32_t variable = 0;
    };

    /// What comes before the number, and whether an underscore follows it.
    using Stem = std::pair<std::string_view, bool>;

    struct Numbered {
        Stem stem;
        std::uint32_t number;
    };

    struct StemOrder {
        using is_transparent = void;
        bool operator()(const Stem& one, const Stem& other) const { return one < other; }
    };

    static std::optional<Numbered> split(std::string_view name) {
        const bool has_underscore = name.ends_with('_');
        name.remove_suffix(has_underscore ? 1 : 0);
        const std::string_view digits = name.substr(name.find_last_not_of("0123456789") + 1);
        Numbered made{{name.substr(0, name.size() - digits.size()), has_underscore}, 0};
        const bool is_plain =
            (digits.size() == 1 || !digits.starts_with('0')) &&
            std::from_chars(digits.data(), digits.data() + digits.size(), made.number).ec == std::errc();
        return is_plain ? std::optional(made) : std::nullopt;
    }

    std::map<std::pair<std::string, bool>, std::vector<Member>, StemOrder> series_;
    std::unordered_map<std::string, Term> others_;
    std::size_t count_ = 0;
};

}  // namespace backtrack::flatzinc
