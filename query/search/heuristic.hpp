// The tables that bound distances, and the expanders that use them.
#pragma once

#include "core/table_file.hpp"
#include "query/search/deepening.hpp"
#include "query/search/pruning.hpp"

namespace tilebase::detail {

/// Throws TableError, for a file or else for tables in memory.
[[noreturn]] inline void fail_table(const TableFile* file, std::string_view cause) {
    if (file) file->fail(cause);
    throw TableError("the tables in memory: " + std::string(cause));
}

/// Pattern databases or axis tables, with all their bytes in memory.
class Heuristic {
public:
    explicit Heuristic(Table made)
        : made_(std::move(made)), head_(made_->head), bytes_(made_->bytes.data()) {}
    /// Reads and checks all of the file, since one search touches thousands of places.
    Heuristic(const TableFile& file, int threads)
        : file_(&file), head_(file.head()), bytes_(file.all(threads).data()) {}

    [[nodiscard]] const TableHead& head() const { return head_; }
    [[nodiscard]] const char* bytes() const { return bytes_; }
    /// Null if it is a file's.
    [[nodiscard]] const Table* made() const { return made_ ? &*made_ : nullptr; }

    /// For pattern databases: the pruning that is worth its making beside them.
    [[nodiscard]] const DuplicatePruning& pruning(Prunings& prunings) const {
        const std::size_t size = head_.goal.is_compact() ? 0 : head_.size();
        return prunings.of(head_.goal.shape(), size < 4'000'000 ? 10 : size < 40'000'000 ? 12 : 14);
    }

    [[noreturn]] void fail(std::string_view cause) const { fail_table(file_, cause); }

private:
    std::optional<Table> made_;
    const TableFile* file_ = nullptr;
    const TableHead& head_;
    const char* bytes_;
};

/// Ever better heuristics for the goals that are images of one. Each is made or read once searches have
/// *earned* it by their nodes, so that never takes much longer than searching has. Threads share it.
class Heuristics {
public:
    using Held = std::shared_ptr<const Heuristic>;

    /// `file` may be null. `making` hears the size of each table that is made in memory.
    Heuristics(const Board& goal, Metric metric, const TableFile* file,
               const std::function<void(std::size_t)>& making);

    void pay(std::uint64_t nodes) { saved_ += nodes; }
    /// Is there a better one than this, or has one been earned?
    [[nodiscard]] bool outdates(const Held& held);
    /// The best so far, if any. A search whose `last_pass` was long first waits for what has been earned.
    Held best(std::uint64_t last_pass, int threads, const Pulse& pulse);
    /// Gives up what it holds, which may then be earned again.
    void forget();

private:
    struct Offer {
        std::uint64_t price;  // In nodes. One that is free is made when it is first asked for.
        std::function<Held(Crew&, const TableProgress&, const Held& last)> make;
    };

    [[nodiscard]] bool is_due(std::size_t offer) const {
        return offer < offers_.size() && offers_[offer].price <= saved_;
    }
    Held held();

    std::vector<Offer> offers_;  // The cheapest first.
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::uint64_t> saved_ = 0;
    std::mutex making_;
    std::mutex holding_;
    Held held_;
};

/// What an expander may use. All of it must outlive the expander.
struct Means {
    Crew& crew;
    Prunings& prunings;
    bool simd;
    /// The length of a quick solution at that level, for a board that is known to need so many moves.
    std::function<int(int level, int at_least, const GoOn&)> beams{};
    /// Called about every millisecond or oftener with the nodes made since. It throws to end a pass.
    std::function<void(std::uint64_t nodes)> report{};
};

/// For the single-tile and the multi-tile metric. The heuristic must serve the goal, and outlive the
/// expander.
/// Of the `views`, or else of all partitions, it takes those that give the highest bounds for this board.
std::unique_ptr<Expander> expand_by_patterns(const Heuristic& heuristic, const Board& board,
                                             const Board& goal, const Means& means,
                                             std::vector<Partition> views = {});
std::unique_ptr<Expander> expand_by_axes(const Heuristic& heuristic, const Board& board, const Board& goal,
                                         const Means& means);

/// The partitions that make a board's tree smallest, and a figure in proportion to its size.
struct ViewChoice {
    std::vector<Partition> views;
    double nodes = 0;
};
/// From a sample of the tree, of about `width` nodes at each depth.
ViewChoice sample_views(const Heuristic& heuristic, const Board& board, const Board& goal, int bound,
                        std::size_t width, const Means& means);

/// With the best of the heuristics, which may be null, and from the cheaper end. Only a first solution comes
/// with its moves. `threads` are for making tables.
std::unique_ptr<Expander> expand(const Board& board, const Board& goal, Heuristics* heuristics, Means means,
                                 Clock& clock, int threads);

}  // namespace tilebase::detail
