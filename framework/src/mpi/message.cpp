#include "message.hpp"

#include "common/json_forms.hpp"

namespace backtrack::detail {

// CBOR takes strings of any bytes, which JSON text does not.
std::string encode(const Message& message) {
    const Task& task = message.task;
    Json json = Json::array({message.kind, message.round, message.fingerprint, message.texts, task.ticket,
                             json_of(task.interval), task.budget.nodes, task.budget.solutions, task.epoch,
                             task.is_for_batch, message.seconds, json_of(message.counters), message.counters.cuts,
                             message.rest ? json_of(*message.rest) : Json(),
                             message.solution ? Json(*message.solution) : Json(),
                             message.error ? Json(*message.error) : Json(), message.status, message.discredits});
    for (const Interval& interval : message.open) {
        json.push_back(json_of(interval));
    }
    std::string bytes;
    Json::to_cbor(json, bytes);
    return bytes;
}

Message decode(const std::string& bytes) {
    const Json json = Json::from_cbor(bytes);
    std::size_t place = 0;
    const auto field = [&]() -> const Json& { return json.at(place++); };
    Message message{field().get<Message::Kind>(),
                    whole(field()),
                    whole(field()),
                    field().get<std::vector<std::string>>(),
                    {whole(field()),
                     interval_from(field()),
                     {whole(field()), whole(field())},
                     false,
                     whole(field()),
                     field().get<bool>()},
                    field().get<double>(),
                    counters_from(field())};
    message.counters.cuts = wholes(field());
    if (const Json& rest = field(); !rest.is_null()) {
        message.rest = interval_from(rest);
    }
    if (const Json& solution = field(); !solution.is_null()) {
        message.solution = wholes(solution);
    }
    if (const Json& error = field(); !error.is_null()) {
        message.error = error.get<std::string>();
    }
    message.status = field().get<Status>();
    message.discredits = field().get<bool>();
    while (place < json.size()) {
        message.open.push_back(interval_from(field()));
    }
    return message;
}

}  // namespace backtrack::detail
