#include "query/input/batch/batch.hpp"

namespace tilebase::detail {

void Batch::clear() {
    boards.clear();
    goals.clear();
    lines.clear();
    answers_.clear();
    answer_ends_.clear();
    has_goal.clear();
    asides_.clear();
    faults_.clear();
    size_ = repeated = last_end = last_size = 0;
}

void Batch::add(const Puzzle& puzzle, bool graded) {
    ++size_;
    if (puzzle.kind != Puzzle::Kind::Legal) {
        asides_.push_back({boards.size(), 0});
        faults_.push_back(puzzle);
        return;
    }
    boards.push_back(puzzle.board);
    goals.push_back(puzzle.goal);
    lines.push_back(puzzle.line);
    if (!graded) return;
    answer_ends_.push_back(answers_.append(puzzle.answer).size());
    has_goal.push_back(puzzle.has_goal);
}

void Batch::add_repeats(const Repeat& repeat, Cursor& cursor, std::size_t until) {
    const Layout& layout = repeat.kernel->layout();
    const std::size_t size = layout.size();
    if (cursor.rest().size() < size || !layout.repeated_by(cursor.rest().data())) return;
    const std::string_view bytes = cursor.rest().substr(0, (until - cursor.at + size - 1) / size * size);
    distances_.resize(std::max(distances_.size(), repeated + bytes.size() / size));
    const std::size_t count = repeat.kernel->run(bytes, &distances_[repeated]);
    if (count == 0) return;

    if (!needs_boards_) asides_.push_back({boards.size(), count});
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
            lines.push_back(line);
        }
        boards.insert(boards.end(), block.begin(), block.begin() + count);
        goals.insert(goals.end(), same_goal.begin(), same_goal.begin() + count);
    }
}

void Batch::shift_lines(std::uint64_t by) {
    for (std::uint64_t& line : lines) line += by;
    for (Puzzle& fault : faults_) fault.shift_lines(by);
}

bool Batch::read(Reader& reader, Cursor& cursor, std::size_t until, const Repeat* repeat) {
    const bool graded = reader.options().graded;
    // Growing step by step would touch several times the memory.
    const std::size_t most = std::min(until - std::min(until, cursor.at), cursor.rest().size()) / 10;
    boards.reserve(most);
    goals.reserve(most);
    lines.reserve(most);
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
