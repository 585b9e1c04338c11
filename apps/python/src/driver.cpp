#include "driver.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <system_error>

#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/host.hpp"
#include "commands.hpp"

namespace backtrack::python {

namespace {

/// The result of an analysis.
struct Findings {
    std::function<std::string(analysis::Format)> render;
};

/// It is never destroyed, so that it outlives every thread.
const cli::Program& built_ins() {
    static const cli::Program* const program = new cli::Program(app::built_in_program());
    return *program;
}

std::string bytes_of(nb::handle value) {
    const auto bytes = nb::cast<nb::bytes>(value);
    return {bytes.c_str(), bytes.size()};
}

std::vector<std::string> words_of(nb::handle list) {
    std::vector<std::string> words;
    for (const nb::handle word : list) {
        words.push_back(bytes_of(word));
    }
    return words;
}

template <class Result>
Findings findings_of(Result result) {
    return {[own = std::make_shared<const Result>(std::move(result))](analysis::Format format) {
        return render(*own, format);
    }};
}

/// A row for each node and cut, in the order of the search: its parent's row, and what `TreeNode` has.
void add_rows(const analysis::TreeNode& node, nb::handle parent, nb::list& rows) {
    const nb::int_ own(rows.size());
    rows.append(nb::make_tuple(parent, static_cast<int>(node.kind), text_object(node.move), text_object(node.state),
                               text_object(node.pruner), node.totals.nodes, node.totals.solutions, node.totals.cuts));
    for (const analysis::TreeNode& child : node.children) {
        add_rows(child, own, rows);
    }
}

/// `request` must live until `call` is closed.
cli::Host host_of(nb::handle request, const std::shared_ptr<Call>& call) {
    const auto text_to = [=](const char* method) {
        return [=](std::string_view text) {
            call->send([=, own = std::string(text)] { python::call(request.attr(method), text_object(own)); });
        };
    };
    const auto take = [=](const auto& result) {
        call->send([request, found = findings_of(result)] { python::call(request.attr("take"), nb::cast(found)); });
    };
    const auto take_trees = [=](const std::vector<analysis::Tree>& trees) {
        call->send([=] {
            for (const analysis::Tree& tree : trees) {
                nb::list rows;
                add_rows(tree.root, nb::none(), rows);
                python::call(request.attr("take_tree"), text_object(tree.name), text_object(to_string(tree.status)),
                             rows);
            }
        });
        take(trees);
    };
    const nb::object input = request.attr("input");
    const std::vector<std::string> shards = words_of(nb::object(request.attr("shards")));
    return {.input = input.is_none() ? std::nullopt : std::optional(bytes_of(input)),
            .shards = {shards.begin(), shards.end()},
            .write = text_to("write"),
            .remark = text_to("remark"),
            .screen = screen_of(nb::object(request.attr("screen")), call),
            .stop_when = [call] { return call->is_stopped(); },
            .take_comparisons = take,
            .take_check = take,
            .take_estimate = take,
            .take_trees = take_trees};
}

/// A run on a built-in problem, which goes on only as fast as `step` takes its results.
class BuiltInRun {
public:
    BuiltInRun(nb::object request, bool saves) : request_(std::move(request)) {
        constexpr std::size_t waiting_buffers = 4;
        call_->set_capacity(waiting_buffers);
        if (saves) {
            call_->wait_for_work();
        }
        call_->start([host = host_of(request_, call_), words = words_of(nb::object(request_.attr("arguments"))),
                      status = exit_status_] { *status = cli::run_within(host, words, built_ins()); });
    }
    BuiltInRun(const BuiltInRun&) = delete;
    BuiltInRun& operator=(const BuiltInRun&) = delete;
    ~BuiltInRun() { close(); }

    /// The exit status, once the run has ended.
    std::optional<int> step() { return call_->step() ? std::nullopt : std::optional(*exit_status_); }
    void close() { call_->close(); }

private:
    nb::object request_;
    std::shared_ptr<Call> call_ = std::make_shared<Call>(Call::Place::apart, Py_None);
    std::shared_ptr<int> exit_status_ = std::make_shared<int>();
};

void translate_errors(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const cli::UsageError& error) {
        PyErr_SetObject(PyExc_ValueError, text_object(error.what()).ptr());
    } catch (const InputError& error) {
        PyErr_SetObject(PyExc_ValueError, text_object(error.what()).ptr());
    } catch (const std::system_error& error) {
        PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), text_object(error.what())).ptr());
    }
}

}  // namespace

void analyze(Call& call, nb::handle request, const std::function<cli::Job()>& prepare) {
    const std::vector<std::string> words = words_of(nb::object(request.attr("arguments")));
    const cli::Strategy strategy{"search", "", [prepare](const cli::Instance& /*instance*/) { return prepare(); }};
    const cli::Program program{.name = "backtrack", .commands = {{.name = words.at(1), .strategies = {strategy}}}};
    call.run([=, host = host_of(request, call.shared_from_this())] { return cli::run_within(host, words, program); });
}

void bind_driver(nb::module_& module) {
    nb::register_exception_translator(translate_errors);
    using enum analysis::Format;
    nb::enum_<analysis::Format>(module, "Format")
        .value("text", text)
        .value("json", json)
        .value("csv", csv)
        .value("markdown", markdown)
        .value("html", html)
        .value("dot", dot);
    nb::class_<Findings>(module, "Findings").def("render", [](const Findings& self, analysis::Format format) {
        return text_object(self.render(format));
    });
    nb::class_<BuiltInRun>(module, "BuiltInRun")
        .def(nb::init<nb::object, bool>())
        .def("step", &BuiltInRun::step)
        .def("close", &BuiltInRun::close);
    module.def("run_program",
               [](nb::handle arguments) { return cli::run_program(words_of(arguments), built_ins(), {}); });
    module.def("version", [] { return built_ins().version; });
}

}  // namespace backtrack::python
