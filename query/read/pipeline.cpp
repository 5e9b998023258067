#include "query/read/pipeline.hpp"

#include <utility>

#include "core/os/threads.hpp"

namespace tilebase::detail {
namespace {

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
    for (bool noted = false;;) {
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

        if (puzzles > 1 && reader.dialect()->index_line != 0 && !std::exchange(noted, true)) {
            remark({reader.dialect()->index_line,
                    "this line is read as a puzzle; if it is a header, pass --header", false});
        }
        if (!more && !cursor.chunk->starved) break;

        // A batch's searches use all threads already.
        const File* file = buffer.plain_file(cursor);
        if (bytes >= threads_from && thread_count(job.threads) > 1 && batch.last_size > 0 &&
            file != nullptr && !job.tables.may_search(batch.goals)) {
            const std::uint64_t offset = file->skip(0) - cursor.rest().size();
            Position position{offset,          cursor.line,
                              puzzles,         offset - cursor.at + batch.last_end,
                              batch.last_size, repeats.kernel() != nullptr};
            read_slices(*file, job, reader, position);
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
