#include "bindings/python/tables.hpp"

#include <unistd.h>

#include <future>

namespace tilebase::python {
namespace {

/// Once the interpreter is ending, it unwinds any daemon thread that asks for the GIL. That must not reach
/// nanobind, which would abort.
void take_gil(PyThreadState* state) {
    try {
        PyEval_RestoreThread(state);
    } catch (...) {
        for (;;) ::pause();
    }
}

}  // namespace

/// After a fork, the threads of running calls are gone, but their locks are held. So those tables are given
/// up without being destroyed.
void Tables::notice_fork() {
    if (running_ == 0 || process_ == ::getpid()) return;
    std::construct_at(&tables_);
    running_ = 0;
}

const Tablebase& Tables::get(std::optional<Metric> metric) {
    notice_fork();
    const auto place_of = [&](Metric of) -> std::optional<Tablebase>& {
        return tables_.at(static_cast<std::size_t>(of));
    };
    if (const auto& open = place_of(metric.value_or(own_metric_))) return *open;
    const Tablebase opened = !path_   ? Tablebase(metric.value_or(own_metric_))
                             : metric ? Tablebase(*path_, *metric)
                                      : Tablebase(*path_);
    if (path_) own_metric_ = opened.metric();
    return place_of(opened.metric()).emplace(opened);
}

Tables::Call Tables::call(const Limits& limits) {
    auto stop = std::make_shared<std::atomic<bool>>(false);
    Effort effort{.threads = limits.threads.value_or(0),
                  .keep_going = [stop](const Progress&) { return !*stop; },
                  .unknown = limits.unknown};
    if (limits.timeout) effort.timeout.emplace(*limits.timeout);
    return {get(limits.metric).with(std::move(effort)), stop};
}

void Tables::run(const Call& call, const std::function<void()>& work) {
    notice_fork();
    // Only this thread can hear of signals, so it does nothing else.
    std::future<void> done = std::async(std::launch::async, work);
    ++running_;
    process_ = ::getpid();
    std::optional<nb::python_error> interrupt;
    for (bool ready = false; !ready;) {
        PyThreadState* const state = PyEval_SaveThread();
        ready = done.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
        take_gil(state);
        if (interrupt || PyErr_CheckSignals() == 0) continue;
        interrupt.emplace();
        *call.stop = true;
    }
    --running_;
    if (interrupt) throw nb::python_error(std::move(*interrupt));
    done.get();
}

}  // namespace tilebase::python
