#include "query/read/batch.hpp"

namespace tilebase::detail {

void Repeats::forget_unused() {
    // Trying a skeleton takes about a sixteenth of the time of reading a record.
    const auto is_loss = [&](const Known& known) { return 16 * known.taken < missed_; };
    if (std::erase_if(all_, is_loss) > 0) renew_kernel();
    for (Known& known : all_) known.taken = 0;
    missed_ %= misses_per_try;
}

void Repeats::learn(const Reader& reader, const Cursor& cursor) {
    constexpr std::size_t most_skeletons = 64;
    // A try that fails may have looked far ahead for records alike.
    constexpr std::int64_t cost_of_failure = 1024;
    const bool is_full = all_.size() >= most_skeletons && state_ == reader.state;
    if (reader.options().graded || is_full) return;

    std::int64_t reads = 0;
    std::optional<Skeleton> skeleton = find_skeleton(reader, cursor, reads);
    budget_ -= reads + (skeleton ? 0 : cost_of_failure);
    if (!skeleton) return;

    if (!(std::exchange(state_, reader.state) == reader.state)) all_.clear();
    all_.insert(all_.begin(), {std::move(*skeleton)});
    renew_kernel();
}

void Repeats::renew_kernel() {
    kernel_.reset();
    const auto is_like_first = [&](const Known& known) {
        const Skeleton& skeleton = known.skeleton;
        return !skeleton.own_goal && skeleton.goal == all_[0].skeleton.goal &&
               skeleton.board.blank == all_[0].skeleton.board.blank;
    };
    if (tables_ == nullptr || all_.empty() || !std::ranges::all_of(all_, is_like_first)) return;
    const Layout& own = all_[0].skeleton.board;
    const Layout layout =
        only_fixed() != nullptr ? own : array_layout(own.shape, own.shape.cells(), own.zero, own.blank);
    try {
        kernel_ = Solver(*tables_, all_[0].skeleton.goal).kernel(layout);
    } catch (const TableError&) {
        // The answers that need none of the damage still stand.
    }
}

void Batch::clear() {
    boards.clear();
    goals.clear();
    lines.clear();
    has_goal.clear();
    has_large = false;
    answers_.clear();
    answer_ends_.clear();
    asides_.clear();
    faults_.clear();
    size_ = repeated = looked_up_ = last_end = last_size = 0;
}

void Batch::add(const Puzzle& puzzle, bool graded) {
    ++size_;
    if (graded) answer_ends_.push_back(answers_.append(puzzle.answer).size());
    if (puzzle.kind != Puzzle::Kind::Legal) {
        asides_.push_back({boards.size(), 0});
        return faults_.push_back(puzzle);
    }
    boards.push_back(puzzle.board);
    goals.push_back(puzzle.goal);
    lines.push_back(puzzle.line);
    has_large = has_large || !puzzle.board.is_compact();
    if (graded) has_goal.push_back(puzzle.has_goal);
}

Distance* Batch::room_for(std::size_t count) {
    distances_.resize(std::max(distances_.size(), looked_up_ + count));
    return distances_.data() + looked_up_;
}

std::size_t Batch::look_up_in_place(Repeats& repeats, Cursor& cursor, std::size_t until) {
    const Skeleton& skeleton = *repeats.only_fixed();
    const std::size_t size = skeleton.size();
    if (!skeleton.starts(cursor.rest())) return 0;
    const std::string_view bytes = cursor.rest().substr(0, (until - cursor.at + size - 1) / size * size);
    const std::size_t count = repeats.kernel()->run(bytes, room_for(bytes.size() / size));
    looked_up_ += count;
    repeats.took_in_place(count);
    cursor.at += count * size;
    cursor.line += count * skeleton.lines_each;
    if (count > 0 && bytes[count * size - 1] == '\r' && cursor.rest().starts_with('\n')) ++cursor.at;
    return count;
}

[[gnu::flatten]] std::size_t Batch::gather_and_look_up(Repeats& repeats, Cursor& cursor, std::size_t until) {
    constexpr std::size_t most = 512;
    constexpr std::size_t spare = 4;  // Records past the last, into which the kernel's vectors reach.
    struct Start {
        std::size_t at;
        std::uint64_t line;
    };
    std::array<Start, most> starts;                        // NOLINT(*-member-init)
    std::array<char, (most + spare) * small_cells> cells;  // NOLINT(*-member-init)
    const std::size_t size = repeats.kernel()->layout().size();
    const std::size_t before = looked_up_;
    // The first block is short, since all that follows an illegal board was gathered in vain.
    for (std::size_t block = 32;; block = std::min(4 * block, most)) {
        std::size_t count = 0;
        with_cells(static_cast<int>(size), [&](auto each) {
            repeats.match(cursor, until, [&](const Skeleton& skeleton, const Cursor& record) {
                if (count == block) return false;
                const char* const bytes = record.chunk->bytes.data() + record.at;
                char* const gathered = &cells[count * each];
                for (int cell = 0; cell < each; ++cell) gathered[cell] = bytes[skeleton.board.places[cell]];
                starts[count++] = {record.at, record.line};
                return true;
            });
        });
        if (count == 0) return looked_up_ - before;
        std::fill_n(&cells[count * size], spare * size, '?');
        const std::size_t legal =
            repeats.kernel()->run({cells.data(), (count + spare) * size}, room_for(count + spare));
        looked_up_ += std::min(legal, count);
        if (legal < count) cursor = {cursor.chunk, starts[legal].at, starts[legal].line};
        if (legal < block) return looked_up_ - before;
    }
}

[[gnu::flatten]] std::size_t Batch::list(Repeats& repeats, Cursor& cursor, std::size_t until) {
    const std::size_t before = boards.size();
    repeats.match(cursor, until, [&](const Skeleton& skeleton, const Cursor& record) {
        const char* const bytes = record.chunk->bytes.data() + record.at;
        const Shape shape = skeleton.board.shape;
        const Tiles board = skeleton.board.tiles(bytes);
        const Tiles goal = skeleton.own_goal ? skeleton.own_goal->tiles(bytes) : skeleton.goal.by_cell();
        const bool has_bad_goal = skeleton.own_goal && !is_legal(goal, shape.cells());
        if (!is_legal(board, shape.cells()) || has_bad_goal) return false;
        boards.push_back(Board::unchecked(shape, board));
        goals.push_back(Board::unchecked(shape, goal));
        lines.push_back(record.line + skeleton.lines_before);
        return true;
    });
    return boards.size() - before;
}

void Batch::add_repeats(Repeats& repeats, Cursor& cursor, std::size_t until) {
    const std::size_t start = cursor.at;
    const std::size_t count = repeats.kernel() == nullptr       ? list(repeats, cursor, until)
                              : repeats.only_fixed() == nullptr ? gather_and_look_up(repeats, cursor, until)
                                                                : look_up_in_place(repeats, cursor, until);
    if (count == 0) return;
    if (repeats.kernel() != nullptr) asides_.push_back({boards.size(), count});
    repeats.earn(count);
    size_ += count;
    repeated += count;
    last_end = cursor.at;
    last_size = (cursor.at - start) / count;
}

void Batch::shift_lines(std::uint64_t by) {
    for (std::uint64_t& line : lines) line += by;
    for (Puzzle& fault : faults_) fault.shift_lines(by);
}

bool Batch::read(Reader& reader, Cursor& cursor, std::size_t until, Repeats* repeats) {
    const bool graded = reader.options().graded;
    // Growing step by step would touch several times the memory.
    const std::size_t most =
        std::min(until - std::min(until, cursor.at), std::min(cursor.rest().size(), record_limit)) / 10;
    boards.reserve(most);
    goals.reserve(most);
    lines.reserve(most);
    // A few records are no sign of what the file holds.
    if (repeats != nullptr && most > 1024) repeats->forget_unused();
    while (cursor.at < until) {
        if (repeats != nullptr) {
            if (repeats->may_follow(reader)) add_repeats(*repeats, cursor, until);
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
