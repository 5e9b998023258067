#include "query/input/batch/batch.hpp"

namespace tilebase::detail {

void Batch::clear() {
    small.clear();
    large.clear();
    may_ride_ = 0;
    asides_.clear();
    faults_.clear();
    size_ = repeated = looked_up_ = last_end = last_size = 0;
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

void Batch::add_by_kernel(Repeat& repeat, Cursor& cursor, std::size_t until) {
    const std::size_t size = repeat.skeleton.size();
    if (!repeat.skeleton.starts(cursor.rest())) return;
    const std::string_view bytes = cursor.rest().substr(0, (until - cursor.at + size - 1) / size * size);
    distances_.resize(std::max(distances_.size(), looked_up_ + bytes.size() / size));
    const std::size_t count = repeat.kernel->run(bytes, &distances_[looked_up_]);
    if (count == 0) return;

    asides_.push_back({Aside::Distances, small.boards.size(), count});
    looked_up_ += count;
    repeat.was_used = true;
    cursor.at += count * size;
    cursor.line += count * repeat.skeleton.lines_each;
    count_repeats(count, size, cursor);
}

void Batch::add_by_skeletons(std::span<Repeat> repeats, Cursor& cursor, std::size_t until) {
    const std::size_t before = small.boards.size();
    std::string_view rest = cursor.rest();
    const char* const end = rest.data() + (until - cursor.at);
    std::uint64_t line = cursor.line;
    std::size_t size = 0;
    for (auto repeat = repeats.begin(); repeat != repeats.end() && rest.data() < end;) {
        const Skeleton& skeleton = repeat->skeleton;
        if (!skeleton.starts(rest)) {
            ++repeat;
            continue;
        }
        const Shape shape = skeleton.board.shape;
        const Tiles board = skeleton.board.tiles(rest.data());
        const Tiles goal = skeleton.own_goal ? skeleton.own_goal->tiles(rest.data()) : board;
        if (!is_legal(board, shape.cells()) || (skeleton.own_goal && !is_legal(goal, shape.cells()))) {
            ++repeat;
            continue;
        }
        // In place, since a board that is put together and then copied would stall.
        small.boards.emplace_back() = Board::unchecked(shape, board);
        small.goals.push_back(skeleton.goal);
        if (skeleton.own_goal) small.goals.back() = Board::unchecked(shape, goal);
        small.lines.push_back(line + skeleton.lines_before);
        line += skeleton.lines_each;
        size = skeleton.size();
        rest.remove_prefix(size + (rest[size - 1] == '\r' && rest[size] == '\n' ? 1 : 0));
        repeat->was_used = true;
        repeat = repeats.begin();
    }
    if (size == 0) return;
    cursor.at = cursor.chunk->bytes.size() - rest.size();
    cursor.line = line;
    count_repeats(small.boards.size() - before, size, cursor);
}

void Batch::count_repeats(std::size_t count, std::size_t size_of_last, Cursor& cursor) {
    if (cursor.chunk->bytes[cursor.at - 1] == '\r' && cursor.rest().starts_with('\n')) ++cursor.at;
    size_ += count;
    repeated += count;
    last_end = cursor.at;
    last_size = size_of_last;
}

void Batch::shift_lines(std::uint64_t by) {
    for (std::uint64_t& line : small.lines) line += by;
    for (std::uint64_t& line : large.lines) line += by;
    for (Puzzle& fault : faults_) fault.shift_lines(by);
}

bool Batch::read(Reader& reader, Cursor& cursor, std::size_t until, Repeats* repeats) {
    const bool graded = reader.options().graded;
    // Growing step by step would touch several times the memory.
    const std::size_t most =
        std::min(until - std::min(until, cursor.at), std::min(cursor.rest().size(), record_limit)) / 10;
    small.boards.reserve(most);
    small.goals.reserve(most);
    small.lines.reserve(most);
    // A few records are no sign of what the file holds.
    if (repeats != nullptr && most > 1024) repeats->forget_unused();
    while (cursor.at < until) {
        if (repeats != nullptr) {
            const std::span<Repeat> known = repeats->for_reader(reader);
            if (!known.empty() && repeats->has_only_a_kernel()) {
                add_by_kernel(known[0], cursor, until);
            } else if (!known.empty()) {
                add_by_skeletons(known, cursor, until);
            }
            if (cursor.at >= until) break;
            repeats->missed(reader, cursor);
        }
        if (!reader.next(cursor, puzzle_)) return false;
        add(puzzle_, graded);
        last_size = last_end == 0 ? 0 : cursor.at - last_end;
        last_end = cursor.at;
    }
    return true;
}

}  // namespace tilebase::detail
