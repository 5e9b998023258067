#include "query/input/pairs.hpp"

#include <utility>

namespace tilebase::detail {
namespace {

class PairReader final : public Reader {
public:
    explicit PairReader(std::unique_ptr<Reader> boards) : boards_(std::move(boards)) {}

    bool next(Record& record) override {
        if (std::exchange(second_waits_, false)) {
            std::swap(record, second_);
        } else if (!boards_->next(record)) {
            return false;
        }
        record.repeatable = false;
        if (!record.answered() || record.whole) return true;

        const bool more = boards_->next(second_);
        if (!more || !belong_together(record, second_)) {
            second_waits_ = more;
            if (record.kind == Record::Kind::Invalid) return true;
            record.fail(record.role == Role::Goal
                            ? "this goal has no start; with --pairs, boards come in twos"
                            : "this board has no goal; with --pairs, boards come in twos");
            return true;
        }
        if (record.role == Role::Goal) {
            std::swap(record, second_);
            record.line = second_.line;
            record.repeatable = false;
        }
        goals_are_labelled_ = goals_are_labelled_ || second_.role == Role::Goal;
        record.set_goal(second_);
        return true;
    }

private:
    [[nodiscard]] bool belong_together(const Record& first, const Record& second) const {
        if (!second.answered() || second.whole || second.after_gap) return false;
        if (goals_are_labelled_ && first.role == Role::None && first.kind == Record::Kind::Invalid) {
            return false;
        }
        if (first.role == second.role) return first.role == Role::None && !goals_are_labelled_;
        return first.role == Role::Goal || second.role != Role::Start;
    }

    std::unique_ptr<Reader> boards_;
    Record second_;
    bool second_waits_ = false;
    bool goals_are_labelled_ = false;  // Then two boards without labels are two starts.
};

}  // namespace

std::unique_ptr<Reader> pair_up(std::unique_ptr<Reader> boards) {
    return std::make_unique<PairReader>(std::move(boards));
}

}  // namespace tilebase::detail
