// The axis tables that multi-tile searches use, and when better ones are worth making.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include "core/axis.hpp"

namespace tilebase::detail {

/// The tables for both axes of a goal, however they came into memory.
struct AxisGuide {
    std::vector<AxisTable> tables;                     ///< One, if it serves both axes.
    std::function<void(std::string_view cause)> fail;  ///< Throws TableError.
};

/// For a goal, and all those that its tables serve. Threads share it.
class AxisGuides {
public:
    /// Always this one.
    explicit AxisGuides(AxisGuide guide) : best_(std::make_shared<AxisGuide>(std::move(guide))) {}
    /// It makes the smallest tables now, and larger ones once searches have *earned* them by their nodes.
    AxisGuides(const Board& goal, int threads);

    void count(std::uint64_t nodes) { nodes_ += nodes; }

    /// If the search `is_long`, it makes what has been earned, or waits for the thread that does. Making
    /// calls `pulse`, from any thread, which may throw.
    std::shared_ptr<const AxisGuide> best(bool is_long, int threads, const std::function<void()>& pulse);

private:
    std::vector<std::vector<Colouring>> to_come_;  // The next last.
    std::shared_ptr<const AxisGuide> best_;
    std::atomic<std::uint64_t> nodes_ = 0;  // Since tables were last begun.
    std::mutex mutex_;
};

}  // namespace tilebase::detail
