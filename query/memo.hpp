#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "core/frame_store.hpp"
#include "tilebase/board.hpp"

namespace tilebase::detail {

/// Some of the distances that were last searched for, since a class or a model gives many answers to one
/// puzzle. Threads may share it.
class Memo {
public:
    [[nodiscard]] std::optional<Distance> find(const Board& board, const Board& goal) {
        const std::lock_guard lock(mutex_);
        const Entry& entry = entry_for(board);
        return entry.board == board && entry.goal == goal ? std::optional(entry.distance) : std::nullopt;
    }

    void keep(const Board& board, const Board& goal, Distance distance) {
        const std::lock_guard lock(mutex_);
        entry_for(board) = {board, goal, distance};
    }

private:
    /// An unused one holds a board that is its own goal, which is true too.
    struct Entry {
        Board board;
        Board goal;
        Distance distance = 0;
    };

    Entry& entry_for(const Board& board) {
        entries_.resize(4096);
        return entries_[hash_of({reinterpret_cast<const char*>(&board), sizeof board}) % entries_.size()];
    }

    std::mutex mutex_;
    std::vector<Entry> entries_;
};

}  // namespace tilebase::detail
