#include "ledger.hpp"

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

#include "json_forms.hpp"

namespace backtrack::detail {

namespace {

constexpr std::string_view magic = "backtrack checkpoint ";
constexpr std::uint64_t format_version = 1;
constexpr std::size_t longest_header = 100;
constexpr int deepest_nesting = 8;
constexpr std::array<std::string_view, 4> aim_names{"count", "first", "minimize", "maximize"};

std::uint32_t checksum(std::string_view record, std::string_view instance) {
    boost::crc_32_type crc;
    crc.process_bytes(record.data(), record.size());
    crc.process_bytes(instance.data(), instance.size());
    return crc.checksum();
}

Json json_of(const SavedRound& round) {
    Json json{{"goal", aim_names.at(static_cast<std::size_t>(round.aim))},
              {"fingerprint", round.fingerprint},
              {"dealing", round.dealing},
              {"tally", json_of(round.standing.tally)},
              {"cuts", round.cuts},
              {"solutions", round.standing.solutions},
              {"open", Json::array()}};
    for (const Interval& interval : round.standing.open) {
        json["open"].push_back(json_of(interval));
    }
    return json;
}

SavedRound round_from(const Json& json) {
    const auto* const aim = std::ranges::find(aim_names, json.at("goal").get<std::string>());
    expect(aim != aim_names.end(), "a goal is unknown");
    SavedRound round{static_cast<Aim>(aim - aim_names.begin()),
                     whole(json.at("fingerprint")),
                     whole(json.at("dealing")),
                     {tally_from(json.at("tally")), {}, paths_from(json.at("solutions"))}};
    for (const auto& [pruner, cuts] : json.at("cuts").items()) {
        round.cuts[pruner] = whole(cuts);
    }
    for (const Json& interval : items(json.at("open"))) {
        round.standing.open.push_back(interval_from(interval));
    }
    expect(std::ranges::is_sorted(round.standing.open, {}, &Interval::next), "the intervals are out of order");
    expect(round.aim != Aim::first || round.standing.tally.solutions == round.standing.solutions.size(),
           "the first solution is missing");
    return round;
}

Ledger ledger_from(const std::string& record) {
    const Json json = Json::parse(record, [](int depth, Json::parse_event_t, const Json&) {
        expect(depth <= deepest_nesting, "it nests too deeply");
        return true;
    });
    Ledger ledger{json.at("identity").get<Texts>(), json.at("notes").get<Texts>()};
    if (const Json& shard = json.at("shard"); !shard.is_null()) {
        expect(whole(shard.at(0)) < whole(shard.at(1)) && whole(shard.at(1)) <= Shard::max_count, "no such shard");
        ledger.shard = Shard{shard.at(0).get<unsigned>(), shard.at(1).get<unsigned>()};
    }
    for (const Json& round : items(json.at("rounds"))) {
        ledger.rounds.push_back(round_from(round));
    }
    return ledger;
}

/// A part at a time, so that a false length takes no memory.
std::string read_up_to(std::istream& bytes, std::uint64_t length) {
    std::string text;
    std::array<char, 1 << 16> part{};
    while (text.size() < length && bytes) {
        bytes.read(part.data(),
                   static_cast<std::streamsize>(std::min<std::uint64_t>(part.size(), length - text.size())));
        text.append(part.data(), static_cast<std::size_t>(bytes.gcount()));
    }
    return text;
}

/// JSON holds only UTF-8, so other bytes are replaced on saving, and must be for a comparison too.
std::string as_saved(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::optional<std::string> difference(const Ledger& saved, const Ledger& wanted) {
    const auto value = [](const Ledger& ledger, const std::string& key) {
        const auto entry = ledger.identity.find(key);
        return entry == ledger.identity.end() ? "none" : entry->second.empty() ? "set" : as_saved(entry->second);
    };
    // Another problem has other parameters too, and those would say less.
    std::vector<std::string> keys{"problem", "verb"};
    for (const Ledger* ledger : {&saved, &wanted}) {
        for (const auto& entry : ledger->identity) {
            keys.push_back(entry.first);
        }
    }
    for (const std::string& key : keys) {
        if (value(saved, key) != value(wanted, key)) {
            return "its " + key + " is " + value(saved, key) + ", not " + value(wanted, key);
        }
    }
    return saved.instance == wanted.instance ? std::nullopt : std::optional<std::string>("its input is another");
}

std::string header_for(std::string_view record, std::string_view instance) {
    return std::string(magic) + std::to_string(format_version) + ' ' + std::to_string(record.size()) + ' ' +
           std::to_string(instance.size()) + ' ' + std::to_string(checksum(record, instance)) + '\n';
}

std::string record_of(const Ledger& ledger) {
    Json json{{"identity", ledger.identity},
              {"notes", ledger.notes},
              {"shard", ledger.shard ? Json::array({ledger.shard->index, ledger.shard->count}) : Json()},
              {"rounds", Json::array()}};
    for (const SavedRound& round : ledger.rounds) {
        json["rounds"].push_back(json_of(round));
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Ledger read_ledger(std::istream& bytes, const std::string& name) {
    const auto refusal = [&](const std::string& cause) { return CheckpointError("'" + name + "' " + cause); };
    std::string header;
    for (char each = 0; header.size() < longest_header && each != '\n' && bytes.get(each);) {
        header += each;
    }
    if (!header.starts_with(magic)) {
        throw refusal(header.empty()              ? "is empty, and so no checkpoint"
                      : magic.starts_with(header) ? "is truncated"
                                                  : "is not a checkpoint");
    }
    std::istringstream numbers(header.substr(magic.size()));
    std::uint64_t version = 0;
    std::uint64_t record_size = 0;
    std::uint64_t instance_size = 0;
    if (numbers >> version && version > format_version) {
        throw refusal("has format " + std::to_string(version) + ", from a newer version; this one reads up to " +
                      std::to_string(format_version));
    }
    numbers >> record_size >> instance_size;
    const std::string record = read_up_to(bytes, record_size);
    std::string instance = read_up_to(bytes, instance_size);
    if (record.size() != record_size || instance.size() != instance_size || (bytes.eof() && header.back() != '\n')) {
        throw refusal("is truncated");
    }
    if (header != header_for(record, instance) || bytes.peek() != std::istream::traits_type::eof()) {
        throw refusal("was altered or damaged: its checksum is wrong");
    }
    try {
        Ledger ledger = ledger_from(record);
        ledger.instance = std::move(instance);
        return ledger;
    } catch (const Json::exception& error) {
        throw refusal(std::string("was altered: ") + error.what());
    } catch (const std::invalid_argument& error) {
        throw refusal(std::string("was altered: ") + error.what());
    }
}

Ledger read_ledger(const std::filesystem::path& file) {
    if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) {
        throw CheckpointError("'" + file.string() + "' is a folder, not a checkpoint");
    }
    std::ifstream bytes(file, std::ios::binary);
    if (!bytes.is_open()) {
        throw CheckpointError("cannot read '" + file.string() + "': " + std::generic_category().message(errno));
    }
    return read_ledger(bytes, file.string());
}

}  // namespace backtrack::detail
