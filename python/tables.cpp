#include "python/tables.hpp"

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

const Tablebase& Tables::get() {
    // After a fork, the threads of those calls are gone, but their locks are held. So those tables are given
    // up without being destroyed.
    if (running_ > 0 && process_ != ::getpid()) {
        std::construct_at(&tables_, open());
        running_ = 0;
    }
    return tables_;
}

Tables::Call Tables::call(const Limits& limits) {
    auto stop = std::make_shared<std::atomic<bool>>(false);
    Effort effort{.threads = limits.threads.value_or(0),
                  .keep_going = [stop](const Progress&) { return !*stop; }};
    if (limits.timeout) effort.timeout.emplace(*limits.timeout);
    return {get().with(std::move(effort)), stop};
}

void Tables::run(const Call& call, const std::function<void()>& work) {
    get();  // Notices a fork.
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
