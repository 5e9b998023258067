// The tables that bound the distances of compact boards, and the expanders that use them.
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
    /// Only of pattern databases.
    [[nodiscard]] const DuplicatePruning& pruning() const { return *pruning_; }

    [[noreturn]] void fail(std::string_view cause) const { fail_table(file_, cause); }

private:
    std::optional<Table> made_;
    const TableFile* file_ = nullptr;
    const TableHead& head_;
    const char* bytes_;
    std::optional<DuplicatePruning> pruning_ =
        head_.patterns() ? std::optional<DuplicatePruning>(head_.goal.shape()) : std::nullopt;
};

/// For the single-tile and the multi-tile metric. The heuristics must serve the goal.
std::unique_ptr<Expander> expand_by_patterns(const Board& board, const Board& goal,
                                             Earned<Heuristic>& heuristics, const Means& means);
std::unique_ptr<Expander> expand_by_axes(const Board& board, const Board& goal, Earned<Heuristic>& heuristics,
                                         const Means& means);

}  // namespace tilebase::detail
