// When a heuristic is worth making in memory.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/os/threads.hpp"

namespace tilebase::detail {

/// Called by each thread that makes a table, several times a millisecond. It may throw.
using Pulse = std::function<void()>;

/// Ever better things, each of which is made once searches have *earned* it by their nodes. So making never
/// takes much longer than searching has. Threads share it.
template <class Thing>
class Earned {
public:
    using Held = std::shared_ptr<const Thing>;
    struct Offer {
        std::uint64_t price;  ///< In nodes. One that is free is made when it is first asked for.
        std::function<Held(Crew&, const Pulse&)> make;
    };

    /// The cheapest first.
    explicit Earned(std::vector<Offer> offers) : offers_(std::move(offers)) {}

    void pay(std::uint64_t nodes) { saved_ += nodes; }

    /// The best so far, if any. A search whose `last_pass` was long first waits for what has been earned.
    Held best(std::uint64_t last_pass, int threads, const Pulse& pulse) {
        constexpr std::uint64_t long_pass = 1024;
        const std::size_t next = next_;
        if (is_due(next) && (last_pass >= long_pass || offers_[next].price == 0)) make_due(threads, pulse);
        const std::lock_guard lock(holding_);
        return held_;
    }

    /// Gives up what it holds, which may then be earned again.
    void forget() {
        const std::lock_guard lock(holding_);
        held_ = nullptr;
        next_ = 0;
    }

private:
    [[nodiscard]] bool is_due(std::size_t offer) const {
        return offer < offers_.size() && offers_[offer].price <= saved_;
    }

    void make_due(int threads, const Pulse& pulse) {
        const std::lock_guard making(making_);
        std::size_t offer = next_;
        if (!is_due(offer)) return;  // Another thread has made it.
        while (is_due(offer + 1)) ++offer;
        saved_ = 0;  // What fails must be earned again, or it could take every board's time.
        try {
            Crew crew(thread_count(threads));
            Held made = offers_[offer].make(crew, pulse);
            const std::lock_guard lock(holding_);
            held_ = std::move(made);
            next_ = offer + 1;
        } catch (const std::bad_alloc&) {
            if (offers_[offer].price == 0) throw;  // Without any other, the search is only slower.
        }
    }

    std::vector<Offer> offers_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::uint64_t> saved_ = 0;
    std::mutex making_;
    std::mutex holding_;
    Held held_;
};

}  // namespace tilebase::detail
