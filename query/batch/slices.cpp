#include "query/batch/slices.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "core/parallel.hpp"
#include "query/input/buffer.hpp"

namespace tilebase::detail {
namespace {

constexpr std::uint64_t reads_per_slice = 4;
constexpr std::uint64_t most_threads = 32;

class Slices {
public:
    Slices(const File& file, std::uint64_t offset, std::uint64_t line, const Kernel& kernel, Sink& sink)
        : file_(file), offset_(offset), line_(line), kernel_(kernel), sink_(sink) {}

    std::uint64_t run(int threads) {
        const std::uint64_t left = std::max(file_.size().value_or(0), offset_) - offset_;
        threads = std::min(
            threads, static_cast<int>(std::min(left / (reads_per_slice * read_size) + 1, most_threads)));
        results_.resize(std::size_t{2} * threads);
        run_threads(threads, [this] {
            try {
                work();
            } catch (...) {
                const std::lock_guard lock(mutex_);
                stopped_ = true;
                turn_changed_.notify_all();
                throw;
            }
        });
        return answered_;
    }

private:
    struct Result {
        TextBuffer text;
        std::uint64_t count = 0;
        bool ready = false;
    };

    Result& result(std::uint64_t slice) { return results_[slice % results_.size()]; }

    void work() {
        const Pages input(read_size + page_size);
        std::vector<Distance> answers(read_records_);
        for (std::unique_lock lock(mutex_);;) {
            turn_changed_.wait(lock, [&] { return stopped_ || next_ < turn_ + results_.size(); });
            if (stopped_) return;
            const std::uint64_t slice = next_++;
            lock.unlock();
            answer(slice, input, answers);
            lock.lock();
            result(slice).ready = true;
            // Whoever finishes the slice whose turn it is writes it, and those that are ready behind it.
            if (slice == turn_) write_ready(lock);
        }
    }

    void answer(std::uint64_t slice, const Pages& input, std::span<Distance> answers) {
        const std::uint64_t lines_each = kernel_.layout().line_ends();
        Result& out = result(slice);
        out.text.clear();
        out.count = 0;
        for (std::uint64_t read = 0; read < reads_per_slice && !stopped_; ++read) {
            const std::uint64_t first = (slice * reads_per_slice + read) * read_records_;
            const std::uint64_t offset = offset_ + first * record_size_;
            char* const bytes = input.data() + offset % page_size;
            const std::size_t size = file_.read_at(offset, {bytes, read_records_ * record_size_});
            const std::size_t count = kernel_.run({bytes, size}, answers.data());
            sink_.render({kernel_, bytes, answers.first(count), line_ + first * lines_each, lines_each},
                         out.text);
            out.count += count;
            if (count < read_records_) break;
        }
    }

    /// The first slice that stops short is the last to be written.
    void write_ready(std::unique_lock<std::mutex>& lock) {
        while (!stopped_ && result(turn_).ready) {
            Result& done = result(turn_);
            lock.unlock();
            sink_.write(done.text.view());
            lock.lock();
            answered_ += done.count;
            if (done.count < reads_per_slice * read_records_) stopped_ = true;
            done.ready = false;
            ++turn_;
            turn_changed_.notify_all();
        }
    }

    const File& file_;
    std::uint64_t offset_;
    std::uint64_t line_;
    const Kernel& kernel_;
    Sink& sink_;
    std::size_t record_size_ = kernel_.layout().size();
    std::size_t read_records_ = read_size / record_size_;

    std::mutex mutex_;
    std::condition_variable turn_changed_;
    std::vector<Result> results_;  // A ring, so that a thread can go on while an earlier slice is not done.
    std::uint64_t next_ = 0;       // The next slice to answer,
    std::uint64_t turn_ = 0;       // and the next to write.
    std::uint64_t answered_ = 0;
    std::atomic<bool> stopped_ = false;
};

}  // namespace

std::uint64_t answer_slices(const File& file, std::uint64_t offset, std::uint64_t line, const Kernel& kernel,
                            int threads, Sink& sink) {
    return Slices(file, offset, line, kernel, sink).run(threads);
}

}  // namespace tilebase::detail
