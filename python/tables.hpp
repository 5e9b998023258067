#pragma once

#include <atomic>

#include "python/convert.hpp"

namespace tilebase::python {

/// `timeout=` and `threads=`.
struct Limits {
    std::optional<double> timeout;
    std::optional<int> threads;
};

/// A Tablebase among Python's threads, signals and forks. All its calls need the GIL.
class Tables {
public:
    using Path = std::optional<std::filesystem::path>;

    explicit Tables(Path path) : path_(std::move(path)), tables_(open()) {}

    const Tablebase& get();

    /// One call's tables, which stop when its flag is raised.
    struct Call {
        Tablebase tables;
        std::shared_ptr<std::atomic<bool>> stop;

        /// For loops that make no search.
        void check() const {
            if (*stop) throw Stopped("stopped", 0);
        }
    };
    Call call(const Limits& limits);

    /// Runs `work` without the GIL. If a signal's handler throws, stops the call, and passes that on.
    void run(const Call& call, const std::function<void()>& work);

    /// Returns `ask(tables)`, for one board. A look-up takes less time than giving up the GIL would.
    template <class Ask>
    auto answer(Shape shape, const Limits& limits, const Ask& ask) {
        if (shape.cells() <= 9 && !limits.timeout && !limits.threads) return ask(get());
        const Call own = call(limits);
        decltype(ask(tables_)) result;
        run(own, [&] { result = ask(own.tables); });
        return result;
    }

private:
    [[nodiscard]] Tablebase open() const { return path_ ? Tablebase(*path_) : Tablebase(); }

    Path path_;
    Tablebase tables_;
    int running_ = 0;   // Calls without the GIL,
    long process_ = 0;  // and in which process.
};

}  // namespace tilebase::python
