#include "query/input/batch/batch.hpp"

namespace tilebase::detail {

void Batch::clear() {
    small.clear();
    large.clear();
    may_ride_ = 0;
    asides_.clear();
    faults_.clear();
    size_ = repeated = last_end = last_size = 0;
}

void Batch::add(const Puzzle& puzzle, bool graded) {
    ++size_;
    if (puzzle.kind != Puzzle::Kind::Legal) {
        asides_.push_back({Aside::Fault, small.boards.size(), 1});
        faults_.push_back(puzzle);
    } else if (puzzle.large_board || may_ride_ > 0) {
        add_large(puzzle, graded);
    } else {
        small.add(puzzle.board, puzzle.goal, puzzle, graded);
    }
}

[[gnu::noinline]] void Batch::add_large(const Puzzle& puzzle, bool graded) {
    may_ride_ = puzzle.large_board ? 16 : may_ride_ - 1;
    if (asides_.empty() || asides_.back().kind != Aside::Large ||
        asides_.back().before != small.boards.size()) {
        asides_.push_back({Aside::Large, small.boards.size(), 0});
    }
    ++asides_.back().count;
    if (puzzle.large_board) return large.add(*puzzle.large_board, *puzzle.large_goal, puzzle, graded);
    large.add(LargeBoard(puzzle.board), LargeBoard(puzzle.goal), puzzle, graded);
}

void Batch::add_repeats(const Repeat& repeat, Cursor& cursor, std::size_t until) {
    const Layout& layout = repeat.kernel->layout();
    const std::size_t size = layout.size();
    if (cursor.rest().size() < size || !layout.repeated_by(cursor.rest().data())) return;
    const std::string_view bytes = cursor.rest().substr(0, (until - cursor.at + size - 1) / size * size);
    distances_.resize(std::max(distances_.size(), repeated + bytes.size() / size));
    const std::size_t count = repeat.kernel->run(bytes, &distances_[repeated]);
    if (count == 0) return;

    if (!needs_boards_) asides_.push_back({Aside::Distances, small.boards.size(), count});
    if (needs_boards_) list_repeats(repeat, bytes.substr(0, count * size), cursor.line + repeat.lines_before);
    size_ += count;
    repeated += count;
    cursor.at += count * size;
    cursor.line += count * repeat.lines_each;
    if (layout.pattern.back() == '\r' && cursor.rest().starts_with('\n')) ++cursor.at;
    last_end = cursor.at;
    last_size = size;
}

/// A block at a time, since a vector that copies one board over and over stalls on each.
void Batch::list_repeats(const Repeat& repeat, std::string_view records, std::uint64_t line) {
    const Layout& layout = repeat.kernel->layout();
    std::array<Board, 64> block;
    std::array<Board, 64> same_goal;
    same_goal.fill(repeat.kernel->lookup().goal());
    while (!records.empty()) {
        std::size_t count = 0;
        for (; count < block.size() && !records.empty();
             records.remove_prefix(layout.size()), line += repeat.lines_each) {
            block[count++] = Board::unchecked(layout.shape, layout.tiles(records.data()));
            small.lines.push_back(line);
        }
        small.boards.insert(small.boards.end(), block.begin(), block.begin() + count);
        small.goals.insert(small.goals.end(), same_goal.begin(), same_goal.begin() + count);
    }
}

void Batch::shift_lines(std::uint64_t by) {
    for (std::uint64_t& line : small.lines) line += by;
    for (std::uint64_t& line : large.lines) line += by;
    for (Puzzle& fault : faults_) fault.shift_lines(by);
}

bool Batch::read(Reader& reader, Cursor& cursor, std::size_t until, const Repeat* repeat) {
    const bool graded = reader.options().graded;
    // Growing step by step would touch several times the memory.
    const std::size_t most =
        std::min(until - std::min(until, cursor.at), std::min(cursor.rest().size(), record_limit)) / 10;
    small.boards.reserve(most);
    small.goals.reserve(most);
    small.lines.reserve(most);
    while (cursor.at < until) {
        if (repeat != nullptr && reader.state == repeat->state) add_repeats(*repeat, cursor, until);
        if (cursor.at >= until) break;
        if (!reader.next(cursor, puzzle_)) return false;
        add(puzzle_, graded);
        last_size = last_end == 0 ? 0 : cursor.at - last_end;
        last_end = cursor.at;
    }
    return true;
}

}  // namespace tilebase::detail
