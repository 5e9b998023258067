#include "query/batch/slices.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "core/parallel.hpp"
#include "query/input/buffer.hpp"

namespace tilebase::detail {
namespace {

/// Enough that threads seldom wait for their turn, and few enough that a slice's output stays small.
constexpr std::uint64_t reads_per_slice = 8;
constexpr std::uint64_t most_threads = 32;

class Slices {
public:
    Slices(const File& file, std::uint64_t offset, std::uint64_t line, const Kernel& kernel, Sink& sink)
        : file_(file), offset_(offset), line_(line), kernel_(kernel), sink_(sink) {}

    [[nodiscard]] std::uint64_t slice_size() const { return reads_per_slice * read_records_ * record_size_; }
    [[nodiscard]] std::uint64_t answered() const { return answered_; }

    void work() {
        try {
            const Pages input(read_size + 2 * page_size);
            std::vector<Distance> answers(read_records_);
            TextBuffer text;
            while (!stopped_) {
                const std::uint64_t slice = next_++;
                text.clear();
                const std::uint64_t count = answer(slice, input, answers, text);
                deliver(slice, count, text.view());
            }
        } catch (...) {
            const std::lock_guard lock(mutex_);
            stopped_ = true;
            turn_changed_.notify_all();
            throw;
        }
    }

private:
    std::uint64_t answer(std::uint64_t slice, const Pages& input, std::span<Distance> answers,
                         TextBuffer& text) const {
        std::uint64_t total = 0;
        for (std::uint64_t read = 0; read < reads_per_slice && !stopped_; ++read) {
            const std::uint64_t first = (slice * reads_per_slice + read) * read_records_;
            const std::uint64_t offset = offset_ + first * record_size_;
            char* const bytes = input.data() + offset % page_size;
            const std::size_t size = file_.read_at(offset, {bytes, read_records_ * record_size_});
            const std::size_t count = kernel_.run({bytes, size}, answers.data());
            sink_.render({kernel_, bytes, answers.first(count), line_ + first * kernel_.layout().line_ends()},
                         text);
            total += count;
            if (count < read_records_) break;
        }
        return total;
    }

    /// The first slice that stops short is the last to be written.
    void deliver(std::uint64_t slice, std::uint64_t count, std::string_view text) {
        std::unique_lock lock(mutex_);
        turn_changed_.wait(lock, [&] { return stopped_ || turn_ == slice; });
        if (stopped_) return;
        sink_.write(text);
        answered_ += count;
        stopped_ = count < reads_per_slice * read_records_;
        ++turn_;
        turn_changed_.notify_all();
    }

    const File& file_;
    std::uint64_t offset_;
    std::uint64_t line_;
    const Kernel& kernel_;
    Sink& sink_;
    std::size_t record_size_ = kernel_.layout().size();
    std::size_t read_records_ = read_size / record_size_;

    std::atomic<std::uint64_t> next_ = 0;
    std::atomic<bool> stopped_ = false;
    std::mutex mutex_;
    std::condition_variable turn_changed_;
    std::uint64_t turn_ = 0;
    std::uint64_t answered_ = 0;
};

}  // namespace

std::uint64_t answer_slices(const File& file, std::uint64_t offset, std::uint64_t line, const Kernel& kernel,
                            int threads, Sink& sink) {
    Slices slices(file, offset, line, kernel, sink);
    const std::uint64_t left = std::max(file.size().value_or(0), offset) - offset;
    const std::uint64_t useful = std::min(left / slices.slice_size() + 1, most_threads);
    run_threads(std::min(threads, static_cast<int>(useful)), [&] { slices.work(); });
    return slices.answered();
}

}  // namespace tilebase::detail
