#include "checkpoint_file.hpp"

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <sstream>
#include <system_error>

#include "common/descriptor_buffer.hpp"
#include "common/json_forms.hpp"
#include "migrations/format_1.hpp"
#include "tree_sampler.hpp"

namespace backtrack::detail {

namespace {

constexpr std::string_view magic = "backtrack checkpoint ";
constexpr std::size_t longest_header = 100;
constexpr int deepest_nesting = 8;
constexpr std::array<std::string_view, 5> goal_names{"count", "first", "minimize", "maximize", "list"};

Json json_of(const SavedRound& round) {
    Json json{{"goal", goal_names.at(static_cast<std::size_t>(round.goal_kind))},
              {"fingerprint", round.fingerprint},
              {"dealing", round.dealing},
              {"tally", json_of(round.snapshot.counters)},
              {"cuts", round.cuts},
              {"solutions", round.snapshot.solutions},
              {"open", Json::array()},
              {"samples", Json::array()},
              {"best_cost", round.best_cost},
              {"state_bytes", round.snapshot.state.size()}};
    for (const auto& [steps, digest, cost_sum] : round.samples) {
        json["samples"].push_back(Json::array({steps, digest, cost_sum}));
    }
    for (const Interval& interval : round.snapshot.open) {
        json["open"].push_back(json_of(interval));
    }
    return json;
}

/// Its state is taken from the start of `states`.
SavedRound round_from(const Json& json, std::string_view& states) {
    const auto* const goal_kind = std::ranges::find(goal_names, json.at("goal").get<std::string>());
    expect(goal_kind != goal_names.end(), "a goal is unknown");
    SavedRound round{static_cast<GoalKind>(goal_kind - goal_names.begin()),
                     whole(json.at("fingerprint")),
                     whole(json.at("dealing")),
                     {counters_from(json.at("tally")), {}, paths_from(json.at("solutions"))}};
    for (const auto& [pruner, cuts] : json.at("cuts").items()) {
        round.cuts[pruner] = whole(cuts);
    }
    for (const Json& interval : items(json.at("open"))) {
        round.snapshot.open.push_back(interval_from(interval));
    }
    for (const Json& sample : items(json.at("samples"))) {
        round.samples.push_back({whole(sample.at(0)), whole(sample.at(1)), sample.at(2).get<double>()});
        expect(round.samples.back().steps <= most_sample_steps, "a sample is too long");
    }
    round.best_cost = items(json.at("best_cost")).get<std::vector<double>>();
    expect(round.best_cost.size() <= most_cost_parts, "a cost has too many parts");
    expect(whole(json.at("state_bytes")) <= states.size(), "a state is missing");
    round.snapshot.state = states.substr(0, whole(json.at("state_bytes")));
    states.remove_prefix(round.snapshot.state.size());
    expect(std::ranges::is_sorted(round.snapshot.open, {}, &Interval::next), "the intervals are out of order");
    expect(round.goal_kind != GoalKind::first || round.snapshot.counters.solutions == round.snapshot.solutions.size(),
           "the first solution is missing");
    return round;
}

CheckpointData data_from(const std::string& record, std::string_view states, std::uint64_t format) {
    Json json = Json::parse(record, [](int depth, Json::parse_event_t, const Json&) {
        expect(depth <= deepest_nesting, "it nests too deeply");
        return true;
    });
    if (format == 1) {
        upgrade_from_format_1(json);
    }
    CheckpointData data{json.at("identity").get<Texts>(), json.at("notes").get<Texts>()};
    if (const Json& shard = json.at("shard"); !shard.is_null()) {
        expect(whole(shard.at(0)) < whole(shard.at(1)) && whole(shard.at(1)) <= Shard::max_count, "no such shard");
        data.shard = Shard{shard.at(0).get<unsigned>(), shard.at(1).get<unsigned>()};
    }
    for (const Json& round : items(json.at("rounds"))) {
        data.rounds.push_back(round_from(round, states));
    }
    data.undealt = json.at("undealt").get<bool>();
    data.version = json.at("version").get<std::string>();
    data.lacks_states = json.at("lacks_states").get<bool>();
    const std::uint64_t scheme = whole(json.at("shard_scheme"));
    expect(scheme >= 1 && scheme <= latest_shard_scheme, "its shard scheme is one that this version does not know");
    data.shard_scheme = static_cast<int>(scheme);
    return data;
}

std::string record_of(const CheckpointData& data) {
    Json json{{"identity", data.identity},
              {"notes", data.notes},
              {"version", data.version},
              {"shard", data.shard ? Json::array({data.shard->index, data.shard->count}) : Json()},
              {"undealt", data.undealt},
              {"shard_scheme", data.shard_scheme},
              {"lacks_states", data.lacks_states},
              {"rounds", Json::array()}};
    for (const SavedRound& round : data.rounds) {
        json["rounds"].push_back(json_of(round));
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Those that follow the header, which gives the size of each.
std::size_t parts_in(std::uint64_t format) { return format == 1 ? 2 : 3; }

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

CheckpointError unreadable(const std::string& name, int error) {
    return CheckpointError{"cannot read '" + name + "': " + std::generic_category().message(error)};
}

/// JSON holds only UTF-8, so other bytes are replaced on saving, and must be for a comparison too.
std::string as_saved(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::optional<std::uint64_t> CheckpointData::reached_solution_limit() const {
    const auto note = notes.find("--max-solutions");
    std::uint64_t limit = unlimited;
    if (note != notes.end()) {
        std::from_chars(note->second.data(), note->second.data() + note->second.size(), limit);
    }
    const bool reached = limit != unlimited && !rounds.empty() && !rounds.back().finished() &&
                         rounds.back().snapshot.counters.solutions >= limit;
    return reached ? std::optional(limit) : std::nullopt;
}

std::optional<std::string> difference(const CheckpointData& saved, const CheckpointData& wanted) {
    const auto difference_in = [&](const std::string& key) -> std::optional<std::string> {
        const auto had = saved.identity.find(key);
        const auto has = wanted.identity.find(key);
        const bool was_given = had != saved.identity.end();
        if (was_given != (has != wanted.identity.end())) {
            const std::string& value = (was_given ? had : has)->second;
            return (was_given ? "it was saved with " : "it was saved without ") + key +
                   (value.empty() ? "" : " " + as_saved(value));
        }
        if (was_given && as_saved(had->second) != as_saved(has->second)) {
            return "its " + key + " is " + as_saved(had->second) + ", not " + as_saved(has->second);
        }
        return std::nullopt;
    };
    // The most basic difference is reported: another problem has other parameters too, and `auto` picks the strategy by
    // all the rest.
    std::vector<std::string> keys{"problem", "verb"};
    for (const CheckpointData* data : {&saved, &wanted}) {
        for (const auto& entry : data->identity) {
            keys.push_back(entry.first);
        }
    }
    std::erase(keys, "--strategy");
    for (const std::string& key : keys) {
        if (std::optional<std::string> cause = difference_in(key)) {
            return cause;
        }
    }
    return saved.instance == wanted.instance ? difference_in("--strategy") : "its input is another";
}

std::string header_for(std::span<const std::string_view> parts, std::uint64_t format) {
    boost::crc_32_type crc;
    std::array<std::size_t, 3> sizes{};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        crc.process_bytes(parts[part].data(), parts[part].size());
        sizes.at(std::min<std::size_t>(part, 2)) += parts[part].size();
    }
    std::string header = std::string(magic) + std::to_string(format) + ' ';
    for (const std::size_t size : std::span(sizes).first(parts_in(format))) {
        header += std::to_string(size) + ' ';
    }
    return header + std::to_string(crc.checksum()) + '\n';
}

CheckpointBytes::CheckpointBytes(const CheckpointData& data)
    : record_(record_of(data)), pieces_{record_, data.instance} {
    for (const SavedRound& round : data.rounds) {
        pieces_.emplace_back(round.snapshot.state);
    }
    header_ = header_for(pieces_, latest_format);
    pieces_.insert(pieces_.begin(), header_);
}

bool is_checkpoint(const std::filesystem::path& file) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        return false;
    }
    std::ifstream bytes(file, std::ios::binary);
    return read_up_to(bytes, magic.size()) == magic;
}

CheckpointData read_checkpoint(std::istream& bytes, const std::string& name) {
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
    std::uint64_t format = 0;
    if (numbers >> format && format > latest_format) {
        throw refusal("has format " + std::to_string(format) + ", from a newer version; this one reads up to " +
                      std::to_string(latest_format));
    }
    std::array<std::string, 3> parts;
    for (std::string& part : std::span(parts).first(parts_in(format))) {
        std::uint64_t size = 0;
        numbers >> size;
        part = read_up_to(bytes, size);
        if (part.size() != size || (bytes.eof() && header.back() != '\n')) {
            throw refusal("is truncated");
        }
    }
    auto& [record, instance, states] = parts;
    if (format == 0 || header != header_for(std::array<std::string_view, 3>{record, instance, states}, format) ||
        bytes.peek() != std::istream::traits_type::eof()) {
        throw refusal("was altered or damaged: its checksum is wrong");
    }
    try {
        CheckpointData data = data_from(record, states, format);
        data.instance = std::move(instance);
        return data;
    } catch (const Json::exception& error) {
        throw refusal(std::string("was altered: ") + error.what());
    } catch (const std::invalid_argument& error) {
        throw refusal(std::string("was altered: ") + error.what());
    }
}

CheckpointData read_checkpoint(const Descriptor& file, const std::string& name) {
    DescriptorBuffer buffer(DescriptorSource{{}, file.get()});
    std::istream bytes(&buffer);
    bytes.exceptions(std::ios::badbit);
    try {
        return read_checkpoint(bytes, name);
    } catch (const std::ios_base::failure& failure) {
        throw unreadable(name, failure.code().value());
    }
}

CheckpointData read_checkpoint(const std::filesystem::path& file) {
    if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) {
        throw CheckpointError("'" + file.string() + "' is a folder, not a checkpoint");
    }
    const Descriptor opened(file, O_RDONLY);
    if (const int error = errno; !opened.is_open()) {
        throw unreadable(file.string(), error);
    }
    return read_checkpoint(opened, file.string());
}

}  // namespace backtrack::detail
