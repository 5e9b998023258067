// tilebase solve: optimal moves for each puzzle.
#include <utility>

#include "query/cli/report.hpp"
#include "query/cli/show.hpp"
#include "query/lib/path_cache.hpp"

namespace tilebase::detail {
namespace {

/// What a format puts around the moves.
struct MovesField {
    std::string_view open, between, close, unsolvable;
};

MovesField moves_field(Format format, bool all) {
    if (format == Format::Text) return {"", ",", "", "-1"};
    if (format == Format::Csv) return {all ? ",\"" : ",", ",", all ? "\"" : "", ","};
    return {all ? R"(,"moves":[")" : R"(,"moves":")", R"(",")", all ? "\"]" : "\"", R"(,"moves":null)"};
}

class Solver {
public:
    explicit Solver(Session& session)
        : session_(session), settings_(session.settings()), out_(session.out()), report_(session, true) {}

    void solve(Input& input) {
        report_.begin_input(input);
        for (Record record; input.next(record);) {
            if (record.kind == Record::Kind::Puzzle) {
                solve(record, session_.lookup(record));
            } else {
                report_.write_fault(record);
            }
        }
    }

    void finish() { hint_.give(session_); }

private:
    void solve(const Record& record, const Lookup& lookup) {
        const Distance distance = find_path(record.board, lookup);
        hint_.note(1, distance != Distance::Unsolvable);
        char* out = out_.room(report_.room() + path_text_size);
        out = report_.write_start(out, record.line, record.board, lookup.goal(), distance);
        if (distance == Distance::Unsolvable) {
            out = write_text(out, field_.unsolvable);
        } else if (settings_.all) {
            out_.commit(write_text(out, field_.open));
            write_all_paths(record.board, lookup, field_.between);
            out = write_text(out_.room(report_.room()), field_.close);
        } else {
            out = write_text(write_path(write_text(out, field_.open), record.board, path_, settings_.moves),
                             field_.close);
        }
        out_.commit(report_.write_end(out));
        if (settings_.show) show(record.board, lookup, distance);
    }

    /// Leaves the first path in `path_`. A cache pays for itself only after many boards with one goal.
    Distance find_path(const Board& board, const Lookup& lookup) {
        constexpr int many = 64;
        if (cache_ && cache_->goal() == lookup.goal()) return cache_->first_path(board, path_);
        same_goal_ = last_goal_ == lookup.goal() ? same_goal_ + 1 : 0;
        last_goal_ = lookup.goal();
        if (same_goal_ == many && PathCache::suits(lookup.table())) cache_.emplace(lookup);
        path_ = first_path(lookup, board);
        return lookup.distance(board);
    }

    void write_all_paths(const Board& board, const Lookup& lookup, std::string_view separator) {
        std::string_view before;
        for_each_path(lookup, board, [&](const Path& path) {
            char* out =
                write_text(out_.room(path_text_size + separator.size()), std::exchange(before, separator));
            out_.commit(write_path(out, board, path, settings_.moves));
        });
    }

    void show(const Board& board, const Lookup& lookup, Distance distance) {
        const auto draw = [&](const Path& path) {
            out_.write(draw_steps(board, path, settings_.moves, wants_colour()));
        };
        if (settings_.all) return for_each_path(lookup, board, draw);
        if (distance != Distance::Unsolvable) draw(path_);
    }

    Session& session_;
    const Settings& settings_;
    Output& out_;
    Report report_;
    MovesField field_ = moves_field(settings_.format, settings_.all);
    GoalHint hint_;
    Path path_;
    std::optional<PathCache> cache_;
    Board last_goal_;
    std::uint64_t same_goal_ = 0;
};

}  // namespace

void run_solve(Session& session) {
    Solver solver(session);
    for_each_input(session, [&](Input& input) { solver.solve(input); });
    solver.finish();
}

}  // namespace tilebase::detail
