#include "tests/support/transcript.hpp"

#include <atomic>

#include "core/text.hpp"
#include "tests/support/boards.hpp"

namespace tilebase::detail {
namespace {

using Kind = Puzzle::Kind;

class CutSource final : public Source {
public:
    CutSource(std::string_view bytes, const Route& route) : bytes_(bytes), route_(route) {}

    std::size_t read(std::span<char> into) override {
        const std::size_t size = bytes_.copy(into.data(), std::min(into.size(), route_.cuts()));
        bytes_.remove_prefix(size);
        return size;
    }
    [[nodiscard]] bool ready(int /*milliseconds*/) const override { return !route_.idle; }
    [[nodiscard]] Feed feed() const override { return route_.idle ? Feed::Pipe : Feed::File; }

private:
    std::string_view bytes_;
    const Route& route_;
};

const Tablebase& tables_for(const Route& route) {
    static const Tablebase usual;
    if (route.simd) return usual;
    static const Tablebase portable = [] {
        const WithoutVectors plain;
        return Tablebase();
    }();
    return portable;
}

std::string answer_of(const Puzzle& puzzle) {
    if (puzzle.kind == Kind::Legal && !puzzle.board.is_compact()) {
        return puzzle.board.to_string() + " to " + puzzle.goal.to_string();
    }
    if (puzzle.kind == Kind::Legal) return answer_for(puzzle.board, puzzle.goal);
    return puzzle.kind == Kind::BadTiles ? "bad tiles" : "invalid";
}

void note(const Remark& remark, Transcript& transcript) {
    transcript.remarks += formatted("{}: {}\n", remark.line, remark.message);
}

/// Without tables, it looks up no distances.
void note(const Batch& batch, const Tablebase* tables, Transcript& transcript) {
    std::vector<Distance>& distances = transcript.distances;
    const std::size_t before = transcript.puzzles.size();
    batch.visit(
        [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i) {
                const std::size_t place = transcript.puzzles.size() - before;
                Puzzle& puzzle = transcript.puzzles.emplace_back(
                    Puzzle{Kind::Legal, batch.lines[i], batch.boards[i], batch.goals[i]});
                if (!batch.has_goal.empty()) puzzle.answer = batch.answer(place);
                if (tables != nullptr && puzzle.shape().cells() <= 9) {
                    distances.push_back(static_cast<Distance>(
                        tables->distance(puzzle.board, puzzle.goal).value_or(unsolvable)));
                }
            }
        },
        [&](const Puzzle& puzzle) { transcript.puzzles.push_back(puzzle); },
        [&](std::span<const Distance> found) {
            distances.insert(distances.end(), found.begin(), found.end());
        });
    transcript.repeated += batch.repeated;
}

}  // namespace

std::string answer_for(const Board& board, const Board& goal) {
    return board.to_string() + " to " + goal.to_string();
}

std::vector<Board> Transcript::boards() const {
    std::vector<Board> legal;
    for (const Puzzle& puzzle : puzzles) {
        if (puzzle.kind == Kind::Legal) legal.push_back(puzzle.board);
    }
    return legal;
}

std::vector<std::string> Transcript::answers() const {
    std::vector<std::string> all(puzzles.size());
    std::ranges::transform(puzzles, all.begin(), answer_of);
    return all;
}

std::string Transcript::text() const {
    std::string all;
    for (const Puzzle& puzzle : puzzles) {
        all += formatted("{}: {}", puzzle.line, answer_of(puzzle));
        if (!puzzle.answer.empty()) all += ", answered " + puzzle.answer;
        if (puzzle.kind != Kind::Legal) all += formatted(" at {}: {}", puzzle.fault_line, puzzle.fault);
        all += '\n';
    }
    return all + remarks;
}

bool Transcript::operator==(const Transcript& other) const {
    const auto same = [](const Puzzle& a, const Puzzle& b) {
        if (a.kind != b.kind || a.line != b.line || a.answer != b.answer) return false;
        return a.kind == Kind::Legal ? a.board == b.board && a.goal == b.goal
                                     : a.fault_line == b.fault_line && a.fault == b.fault;
    };
    return remarks == other.remarks && std::ranges::equal(puzzles, other.puzzles, same);
}

Transcript read_directly(std::string_view text, const ReadOptions& options, const Cuts& cuts,
                         bool skeletons) {
    Transcript transcript;
    Reader reader(options);
    Batch batch;
    Repeats repeats(nullptr);
    Chunk chunk;
    Cursor cursor{&chunk};
    std::vector<char> bytes;
    std::size_t end = 0;
    const auto refill = [&] {
        const std::size_t begin = end - cursor.rest().size();
        end = std::min(end + cuts(), text.size());
        if (end < text.size() && text[end] == '\n' && text[end - 1] == '\r') ++end;
        bytes = std::vector<char>(text.begin() + begin, text.begin() + end);
        chunk = {.bytes = {bytes.data(), bytes.size()}, .ended = end == text.size()};
        cursor.at = 0;
    };
    try {
        for (refill();;) {
            batch.clear();
            const bool more =
                batch.read(reader, cursor, cursor.at + read_size, skeletons ? &repeats : nullptr);
            note(batch, nullptr, transcript);
            if (!more && !chunk.starved) break;
            if (!more) refill();
        }
        if (const auto remark = reader.finish(transcript.puzzles.size())) note(*remark, transcript);
    } catch (const NoSuchColumn& error) {
        transcript.remarks += error.what();
    }
    return transcript;
}

Transcript transcribe(Source& source, const ReadOptions& options, const Route& route) {
    Transcript transcript;
    const Tablebase& tables = tables_for(route);
    std::atomic<int> workers = 0;
    const auto hire = [&]() -> Worker {
        ++workers;
        return [&](const Batch& batch, const AwaitTurn& await_turn) {
            await_turn();
            note(batch, &tables, transcript);
        };
    };
    try {
        read_input(source, {options, tables, route.threads, route.needs_boards, hire},
                   [&](const Remark& remark) { note(remark, transcript); });
    } catch (const NotText& error) {
        transcript.remarks += error.what();
    } catch (const NoSuchColumn& error) {
        transcript.remarks += error.what();
    }
    transcript.workers = workers;
    return transcript;
}

Transcript transcribe(std::string_view bytes, const ReadOptions& options, const Route& route) {
    CutSource source(bytes, route);
    return transcribe(source, options, route);
}

}  // namespace tilebase::detail
