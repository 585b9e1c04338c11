#include "options.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "backtrack/checkpoint/checkpoint.hpp"

namespace backtrack::python {

namespace {

using detail::Access;
using detail::Role;
using detail::Settings;

template <class Change>
Options changed(const Options& options, const Change& change) {
    Options next = Access::make(Access::model(options), Access::settings(options));
    change(Access::model(next).labels, Access::settings(next));
    return next;
}

Options with_rule(const Options& options, Role role, const std::string& name) {
    return changed(options, [&](detail::Labels& labels, Settings& settings) {
        if (role == Role::ordering) {
            settings.ordering = labels.size();
        }
        detail::add_labels(labels, role, labels.size(), name);
    });
}

Options for_fewer_solutions(const Options& options) {
    return changed(options, [](const detail::Labels& labels, Settings& settings) {
        settings = detail::for_fewer_solutions(labels, settings);
    });
}

std::filesystem::path path_of(const nb::bytes& name) { return std::string(name.c_str(), name.size()); }

void bind_checkpoint(nb::module_& module) {
    using Identity = std::map<std::string, std::string>;
    const nb::exception<CheckpointError> error(module, "CheckpointError");
    error.attr("__module__") = "backtrack";
    error.attr("__doc__") = "A checkpoint cannot be read, written or used for this search.";
    nb::class_<Checkpoint>(module, "Checkpoint")
        .def_static(
            "open",
            [](const nb::bytes& file, double every, std::optional<std::pair<unsigned, unsigned>> shard,
               Identity identity) {
                return Checkpoint(
                    path_of(file),
                    {std::chrono::duration<double>(every),
                     shard ? std::optional(Shard{shard->first, shard->second}) : std::nullopt, std::move(identity)});
            },
            nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
        .def_static(
            "merge",
            [](const std::vector<nb::bytes>& shards, const std::optional<nb::bytes>& file, double every) {
                std::vector<std::filesystem::path> paths(shards.size());
                std::ranges::transform(shards, paths.begin(), path_of);
                return file ? Checkpoint::merge(paths, path_of(*file), {std::chrono::duration<double>(every)})
                            : Checkpoint::merge(paths);
            },
            nb::arg(), nb::arg().none(), nb::arg())
        .def_static("identity_of", [](const nb::bytes& file) { return Checkpoint::identity_of(path_of(file)); });
}

}  // namespace

void bind_options(nb::module_& module) {
    nb::enum_<Role>(module, "Role")
        .value("move_constraint", Role::move_constraint)
        .value("state_constraint", Role::state_constraint)
        .value("move_pruner", Role::move_pruner)
        .value("rest_pruner", Role::rest_pruner)
        .value("state_pruner", Role::state_pruner)
        .value("symmetry", Role::symmetry)
        .value("ordering", Role::ordering)
        .value("memo", Role::memo)
        .value("transpositions", Role::transpositions)
        .value("dominance", Role::dominance);
    nb::class_<Options>(module, "Options")
        .def("__init__", [](Options* self) { new (self) Options(search(NoProblem{})); })
        .def("with_rule", with_rule)
        .def("for_fewer_solutions", for_fewer_solutions)
        .def(
            "shuffle",
            [](const Options& self, std::optional<std::uint64_t> seed) {
                return changed(self,
                               [&](const detail::Labels& /*labels*/, Settings& settings) { settings.seed = seed; });
            },
            nb::arg().none())
        .def("within_depth", &Options::within_depth)
        .def("pruner_names", &Options::pruner_names)
        .def("ordering_names", &Options::ordering_names)
        .def("use_pruners", &Options::use_pruners)
        .def("use_ordering", &Options::use_ordering)
        .def("representatives", &Options::representatives)
        .def("record_depths", &Options::record_depths)
        .def("threads", &Options::threads)
        .def("depth_limit", &Options::depth_limit)
        .def("node_limit", &Options::node_limit)
        .def("solution_limit", &Options::solution_limit)
        .def("memory_limit", &Options::memory_limit)
        .def("time_limit", [](const Options& self, double seconds) {
            return self.time_limit(std::chrono::duration<double>(seconds));
        });
    bind_checkpoint(module);
}

}  // namespace backtrack::python
