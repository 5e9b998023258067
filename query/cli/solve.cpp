// tilebase solve: optimal moves for each puzzle.
#include <utility>

#include "query/cli/answerer.hpp"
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

/// On one thread, since all boards share one cache.
class Solver final : public Answerer {
public:
    explicit Solver(Session& session) : Answerer(session, true, 1) {}

private:
    Distance answer(std::uint64_t line, const Board& board, const Lookup& lookup) override {
        const Distance distance = find_path(board, lookup);
        char* row = out().room(report().room() + path_text_size);
        row = report().write_start(row, line, board, lookup.goal(), distance);
        if (distance == Distance::Unsolvable) {
            row = write_text(row, field_.unsolvable);
        } else if (settings().all) {
            out().commit(write_text(row, field_.open));
            write_all_paths(board, lookup, field_.between);
            row = write_text(out().room(report().room()), field_.close);
        } else {
            row = write_path(write_text(row, field_.open), board, path_, settings().moves);
            row = write_text(row, field_.close);
        }
        out().commit(report().write_end(row));
        if (settings().show) show(board, lookup, distance);
        return distance;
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
            char* row =
                write_text(out().room(path_text_size + separator.size()), std::exchange(before, separator));
            out().commit(write_path(row, board, path, settings().moves));
        });
    }

    void show(const Board& board, const Lookup& lookup, Distance distance) {
        const auto draw = [&](const Path& path) {
            out().write(draw_steps(board, path, settings().moves, wants_colour()));
        };
        if (settings().all) return for_each_path(lookup, board, draw);
        if (distance != Distance::Unsolvable) draw(path_);
    }

    MovesField field_ = moves_field(settings().format, settings().all);
    Path path_;
    std::optional<PathCache> cache_;
    Board last_goal_;
    std::uint64_t same_goal_ = 0;
};

}  // namespace

void run_solve(Session& session) { Solver(session).answer_all(); }

}  // namespace tilebase::detail
