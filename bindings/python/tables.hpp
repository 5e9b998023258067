#pragma once

#include <nanobind/ndarray.h>

#include <atomic>

#include "bindings/python/convert.hpp"

namespace tilebase::python {

/// The arguments that choose a call's tables and its effort.
struct Limits {
    std::optional<double> timeout;
    std::optional<int> threads;
    std::optional<Metric> metric;
    std::optional<Distance> unknown;
};

/// A Tablebase for each metric, among Python's threads, signals and forks. All its calls need the GIL.
class Tables {
public:
    using Path = std::optional<std::filesystem::path>;

    explicit Tables(Path path) : path_(std::move(path)) { get(std::nullopt); }

    /// Without a metric, that of the file, or else the single-tile one.
    const Tablebase& get(std::optional<Metric> metric);
    /// So that later calls open their tables anew.
    void forget() { tables_ = {}; }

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
        if (shape.cells() <= 9 && !limits.timeout && !limits.threads) return ask(get(limits.metric));
        const Call own = call(limits);
        decltype(ask(own.tables)) result;
        run(own, [&] { result = ask(own.tables); });
        return result;
    }

private:
    void notice_fork();

    Path path_;
    Metric own_metric_ = Metric::Single;
    std::array<std::optional<Tablebase>, 2> tables_;  // By metric.
    int running_ = 0;                                 // Calls without the GIL,
    long process_ = 0;                                // and in which process.
};

/// The arguments that all calls share. It needs the GIL, and does not outlive its call.
struct Asked {
    [[nodiscard]] const Tablebase& tables() const { return self.get(limits.metric); }

    [[nodiscard]] std::optional<Given> given_goal() const {
        return goal.is_none() ? std::nullopt : std::optional(to_given(goal, blank));
    }
    [[nodiscard]] Board goal_alone() const {
        const std::optional<Given> given = given_goal();
        return tables().goal(given, size);
    }
    [[nodiscard]] Question question() const {
        // Reading them may run Python's code, and so another thread, which may replace the tables.
        const Given start = to_given(board, blank);
        const std::optional<Given> end = given_goal();
        return tables().question(start, end, size);
    }

    Tables& self;
    nb::handle board;
    nb::handle goal;
    std::optional<Shape> size;
    std::optional<std::string> blank;
    Limits limits;
};

// For many boards. `goals` has one for each, or else is None.

template <class Value>
using Into = nb::ndarray<Value, nb::c_contig>;

/// With four places for each board, it gives the distances after its moves.
void distances(const Asked& asked, nb::handle goals, std::optional<Distance> unknown,
               const Into<Distance>& into);
/// `which` is a place among the members of Estimates.
void estimates(const Asked& asked, nb::handle goals, std::size_t which, const Into<std::int32_t>& into);
/// Changes the boards, which are a contiguous array. `actions` is a column.
void step(const Asked& asked, nb::handle actions, const Into<bool>& into);
nb::list checks(const Asked& asked, nb::handle goals, const nb::tuple& answers, nb::handle rubric_fields,
                nb::handle unknown);

}  // namespace tilebase::python
