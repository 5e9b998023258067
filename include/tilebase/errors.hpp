#pragma once

#include <optional>
#include <stdexcept>
#include <string>

namespace tilebase {

/// The base of Tilebase's exceptions. `what()` is a sentence for a person.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Text or tiles that are no legal board, or a board and a goal of different shapes.
class BoardError : public Error {
public:
    using Error::Error;
};

/// A table that is missing, unreadable or damaged, or that cannot serve the goal.
class TableError : public Error {
public:
    using Error::Error;
};

/// A search was ended before it had its answer, by `Effort::keep_going`.
class Stopped : public Error {
public:
    Stopped(const std::string& message, int at_least, std::optional<int> at_most = {})
        : Error(message), at_least_(at_least), at_most_(at_most) {}

    /// The lower bound on the distance that it had proved.
    [[nodiscard]] int at_least() const noexcept { return at_least_; }

    /// The length of some solution. It is known after a timeout on a board of over 16 cells.
    [[nodiscard]] std::optional<int> at_most() const noexcept { return at_most_; }

private:
    int at_least_;
    std::optional<int> at_most_;
};

/// The same, by `Effort::timeout`.
class TimedOut : public Stopped {
public:
    using Stopped::Stopped;
};

}  // namespace tilebase
