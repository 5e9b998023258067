// Reading one file on all cores.
//
// Each thread reads a slice, and guesses where its first puzzle starts by reading a little of the text before
// it. The slices are then linked in order: a guess stands if the slice before ended at the same byte in the
// same state, and otherwise the slice is read again from there. So the result is always that of one reader.
#include "query/read/pipeline.hpp"

#include <atomic>

#include "core/os/pages.hpp"
#include "core/os/threads.hpp"

namespace tilebase::detail {
namespace {

constexpr std::uint64_t most_threads = 32;

/// Where a reader is in a file.
struct Position {
    std::uint64_t offset = 0;
    std::uint64_t line = 0;
    std::uint64_t puzzles = 0;  ///< Read so far.
    /// Where a puzzle ended a little earlier, and its size:
    /// records of one width start at multiples from there.
    std::uint64_t anchor = 0;
    std::size_t stride = 1;
    bool by_kernel = false;  ///< Then slices are larger, since their puzzles take no room.
};

/// Reads on from `position` and moves it, and the reader, to where one thread must take over: near the end of
/// the file, at a record that needs a new plan, or at a very long one.
class Slices {
public:
    Slices(const File& file, const Job& job, Reader& reader, Position& position)
        : file_(file), job_(job), first_(reader.follower()), state_(reader.state), position_(position) {}

    void run() {
        const std::uint64_t threads = thread_count(job_.threads);
        run_threads(static_cast<int>(std::min({threads, count_, most_threads})), [this] {
            try {
                take_slices();
            } catch (...) {
                links_.close();
                outputs_.close();
                throw;
            }
        });
    }

private:
    struct Thread {
        Worker worker;
        Reader reader;
        Pages bytes;
        Repeats repeats;
    };

    /// Where a reader is. Its line counts from the slice's start, until that is linked.
    struct Point {
        std::uint64_t offset = 0;
        std::uint64_t line = 0;
        Reader::State state{};
    };

    struct Slice {
        Batch batch;
        std::uint64_t number = 0;
        std::optional<Point> start{};
        Point end{};
        bool whole = false;  // Its text did not run out.
    };

    /// Thrown through a worker whose turn will not come.
    struct Abandoned {};

    void take_slices() {
        Thread thread{job_.hire(), first_.follower(), Pages(size_ + 2 * margin_ + page_size), job_.repeats()};
        // While the slice before its own is not done, a thread reads ahead, since cores differ in speed.
        std::vector<Slice> ring(3);
        for (std::size_t taken = 0, done = 0;;) {
            const bool due = done < taken &&
                             (taken - done == ring.size() || links_.is_due(ring[done % ring.size()].number));
            if (const std::uint64_t number = due ? count_ : next_++; number < count_) {
                guess(number, ring[taken++ % ring.size()], thread);
                continue;
            }
            if (done == taken) return;
            Slice& slice = ring[done++ % ring.size()];
            if (!link(slice, thread) || !work(slice, thread)) return;
        }
    }

    [[nodiscard]] std::uint64_t loaded_from(const Slice& slice) const {
        return base_ + slice.number * size_ - (slice.number == 0 ? 0 : margin_);
    }

    void guess(std::uint64_t number, Slice& slice, Thread& thread) {
        slice.number = number;
        slice.start.reset();
        if (number == 0) return;
        const std::uint64_t from = loaded_from(slice);
        Chunk chunk{load(from, thread.bytes)};
        Cursor cursor{&chunk};
        if (!find_start(cursor, from, margin_, thread.reader)) return;
        slice.start = {from + cursor.at, cursor.line, thread.reader.state};
        read(cursor, slice, thread);
    }

    /// Makes the slice start where the one before it ended.
    /// False if that is never to be, or out of its reach.
    bool link(Slice& slice, Thread& thread) {
        if (!links_.wait(slice.number)) return false;
        const std::uint64_t from = loaded_from(slice);
        if (slice.start && slice.start->offset == position_.offset && slice.start->state == state_) {
            const std::uint64_t shift = position_.line - slice.start->line;
            slice.batch.shift_lines(shift);
            slice.end.state.pairing.shift_lines(shift);
            slice.end.line += shift;
        } else {
            Chunk chunk{load(from, thread.bytes)};
            if (position_.offset - from > chunk.bytes.size()) {
                links_.close();
                return false;
            }
            Cursor cursor{&chunk, position_.offset - from, position_.line};
            thread.reader.state = state_;
            read(cursor, slice, thread);
        }
        state_ = slice.end.state;
        position_.offset = slice.end.offset;
        position_.line = slice.end.line;
        position_.puzzles += slice.batch.size();
        if (slice.batch.last_size == stride_) anchor_ = from + slice.batch.last_end;
        slice.whole ? links_.pass() : links_.close();
        return true;
    }

    /// Nothing if the file fails: the thread that takes over will meet that, and say so.
    [[nodiscard]] std::string_view load(std::uint64_t from, const Pages& pages) const {
        char* const bytes = pages.data() + from % page_size;
        try {
            const std::string_view text(bytes, file_.read_at(from, {bytes, size_ + 2 * margin_}));
            return text.substr(0, text.size() - (text.ends_with('\r') ? 1 : 0));  // Its LF may be next.
        } catch (const FileError&) {
            return {};
        }
    }

    /// Moves the cursor to the end of the first puzzle that ends at or past `begin`,
    /// as far as can be guessed.
    bool find_start(Cursor& cursor, std::uint64_t from, std::size_t begin, Reader& reader) const {
        const std::string_view bytes = cursor.chunk->bytes;
        const std::size_t run_up = std::min(begin, std::max<std::size_t>(4 * stride_, 64));
        std::size_t at = begin - run_up;
        at += (anchor_ % stride_ + stride_ - (from + at) % stride_) % stride_;
        Puzzle puzzle;
        for (int tries = 0; tries < 64 && at < std::min(begin, bytes.size()); ++tries) {
            cursor.at = at;
            reader.state = first_.state;
            if (reader.next(cursor, puzzle) && puzzle.kind == Puzzle::Kind::Legal) {
                while (cursor.at < begin && reader.next(cursor, puzzle)) {
                }
                return cursor.at >= begin;
            }
            at = bytes.find_first_of("\n\r{", at + 1);
            if (at < bytes.size() && bytes[at] != '{') ++at;
        }
        return false;
    }

    void read(Cursor& cursor, Slice& slice, Thread& thread) const {
        const std::uint64_t from = loaded_from(slice);
        const std::size_t until = base_ + (slice.number + 1) * size_ - from;
        slice.batch.clear();
        slice.whole = slice.batch.read(thread.reader, cursor, until, &thread.repeats);
        slice.end = {from + cursor.at, cursor.line, thread.reader.state};
    }

    /// False if the job has failed.
    bool work(const Slice& slice, Thread& thread) {
        const AwaitTurn await_turn = [&] {
            if (!outputs_.wait(slice.number)) throw Abandoned();
        };
        try {
            thread.worker(slice.batch, await_turn);
            await_turn();
        } catch (const Abandoned&) {
            return false;
        } catch (...) {
            // Only the first failure counts, and only after all that comes before it.
            if (!outputs_.wait(slice.number)) return false;
            throw;
        }
        outputs_.pass();
        return true;
    }

    const File& file_;
    const Job& job_;
    const Reader first_;
    Reader::State& state_;  // These two are where the last slice that was linked ended.
    Position& position_;

    std::uint64_t base_ = position_.offset;
    std::atomic<std::uint64_t> anchor_ = position_.anchor;
    std::size_t stride_ = position_.stride;
    std::size_t margin_ = (4 * stride_ + page_size - 1) / page_size * page_size;  // Read around each slice.
    std::size_t size_ = std::max(std::size_t{position_.by_kernel ? 256U : 64U} << 10, 8 * margin_);
    std::uint64_t count_ = (std::max(file_.size().value_or(0), base_) - base_) / size_;

    std::atomic<std::uint64_t> next_ = 0;
    Turns links_;
    Turns outputs_;
};

/// A chunk may hold only two large boards, and threads share a batch. So it takes more of what has arrived.
/// `more`, and the result, are as from `Batch::read`.
bool top_up(Batch& batch, Reader& reader, Buffer& buffer, Cursor& cursor, bool more) {
    constexpr std::uint64_t most_puzzles = 256;
    for (const std::uint64_t end = cursor.offset() + 16 * record_limit;
         batch.size() < most_puzzles && cursor.offset() < end;) {
        if (!more && (!cursor.chunk->starved || cursor.chunk->idle)) break;
        if (!more) buffer.refill(cursor);
        more = batch.read(reader, cursor, cursor.at + 1, nullptr);
    }
    return more;
}

}  // namespace

void read_input(Source& source, const Job& job, const std::function<void(const Remark&)>& remark) {
    Buffer buffer(source, job.options.graded ? answer_limit : record_limit);
    Cursor cursor = buffer.cursor();
    Reader reader(job.options);
    Batch batch;
    const Worker worker = job.hire();
    Repeats repeats = job.repeats();
    std::uint64_t puzzles = 0;
    std::uint64_t bytes = 0;
    // Threads start after this many bytes. Each time that they stop early, they wait twice as long.
    std::uint64_t pause = read_size / 2;
    std::uint64_t threads_from = pause;

    buffer.refill(cursor);
    for (;;) {
        const bool past_small = !batch.boards.empty() && batch.boards[0].shape().cells() > small_cells;
        const std::size_t start = cursor.at;
        batch.clear();
        // Larger boards gain from long batches. Others would only touch more memory.
        const std::size_t size =
            repeats.kernel() != nullptr || (past_small && !job.needs_boards) ? read_size : read_size / 4;
        bool more = batch.read(reader, cursor, start + size, &repeats);
        bytes += cursor.at - start;
        if (batch.has_large) more = top_up(batch, reader, buffer, cursor, more);
        if (batch.size() > 0) worker(batch, [] {});
        puzzles += batch.size();

        if (!more && !cursor.chunk->starved) break;

        // A batch's searches use all threads already.
        const File* file = buffer.plain_file(cursor);
        const bool can_slice =
            bytes >= threads_from && file != nullptr && batch.last_size > 0 && thread_count(job.threads) > 1;
        if (can_slice && !job.tables.may_search(batch.goals)) {
            const std::uint64_t offset = file->skip(0) - cursor.rest().size();
            Position position{offset,          cursor.line,
                              puzzles,         offset - cursor.at + batch.last_end,
                              batch.last_size, repeats.kernel() != nullptr};
            Slices(*file, job, reader, position).run();
            buffer.skip(cursor, position.offset - offset);
            cursor.line = position.line;
            puzzles = position.puzzles;
            pause = position.offset - offset > 8 * pause ? read_size / 2 : 2 * pause;
            threads_from = bytes + pause;
        }
        if (!more) buffer.refill(cursor);
    }
    if (const auto last = reader.finish(puzzles)) remark(*last);
}

}  // namespace tilebase::detail
