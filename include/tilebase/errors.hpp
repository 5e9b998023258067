#pragma once

#include <stdexcept>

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

}  // namespace tilebase
