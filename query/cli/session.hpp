#pragma once

#include "console/terminal.hpp"
#include "query/cli/output.hpp"
#include "query/cli/settings.hpp"

namespace tilebase::detail {

/// What every command works with: settings, tables, output, messages and the exit status.
class Session {
public:
    explicit Session(const Arguments& arguments);

    /// Runs the command. Unless it throws, all output has been written.
    Status run(const Command& command);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Catalog& catalog() const { return catalog_; }
    [[nodiscard]] Output& out() { return out_; }

    /// The goal of boards that have none of their own.
    [[nodiscard]] Board goal(Shape shape) const;
    /// For that goal, on the expected shape.
    [[nodiscard]] Lookup lookup() const {
        return catalog_.lookup(goal(settings_.reading.spelling.expected()));
    }
    /// For a legal record. Good until the next call.
    const Lookup& lookup(const Record& record) {
        const bool same =
            last_ && (record.goal ? last_->goal() == *record.goal
                                  : last_is_default_ && last_->goal().shape == record.board.shape);
        return same ? *last_ : change_lookup(record);
    }

    [[nodiscard]] Status status() const { return status_; }
    void raise(Status status) { status_ = std::max(status_, status); }
    /// Raises the status and says why. After 20 messages of one status, the rest are only counted.
    void complain(Status status, std::string_view message);
    /// Says something that is no fault.
    void remark(std::string_view message);
    /// The same, but only to a person at a terminal.
    void hint(std::string_view message);

private:
    const Lookup& change_lookup(const Record& record);
    void finish();

    Catalog catalog_;
    Settings settings_;
    Output out_;
    std::optional<Lookup> last_;
    bool last_is_default_ = false;
    Status status_ = Status::Fine;
    std::array<int, 3> shown_{};  // By status.
    std::uint64_t unshown_ = 0;
};

}  // namespace tilebase::detail
