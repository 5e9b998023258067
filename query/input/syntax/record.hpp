// What a syntax yields, and what the reader makes of it.
#pragma once

#include <tuple>
#include <vector>

#include "core/notation.hpp"
#include "query/input/syntax/words.hpp"

namespace tilebase::detail {

using Texts = std::vector<std::string_view>;

/// Appends the pieces of a text of under 64 bytes, which is cut at the bytes whose bits are set.
inline void cut_at(std::string_view text, std::uint64_t cuts, Texts& pieces) {
    std::size_t start = 0;
    for (cuts |= std::uint64_t{1} << text.size(); cuts != 0; cuts &= cuts - 1) {
        const std::size_t end = std::countr_zero(cuts);
        pieces.emplace_back(text.data() + start, end - start);
        start = end + 1;
    }
}

/// Fields, each with a name (or none) and a text. They point into the chunk, or into `spare`.
struct Record {
    std::uint64_t line = 0;  ///< Where it starts.
    Texts texts;
    /// Each field's name, with a NUL after it. A table's rows leave it empty: their names are the header's.
    std::string names;

    /// A board with nothing beside it needs no plan. It is the only text, and these are its cells.
    std::optional<Cells> cells;
    /// A line of free text, or what is in a JSON array, for messages.
    std::string_view source;
    Role heading = Role::None;  ///< What the text above or before it calls it.
    bool after_gap = false;     ///< Whole boards may have been passed over just before it.

    /// Why it has no fields.
    std::string fault;
    std::uint64_t fault_line = 0;

    /// JSON's texts, without their escapes.
    std::string spare;
    std::vector<std::pair<std::size_t, std::size_t>> spans;  ///< Where each is in there, while it grows.

    void start(std::uint64_t at_line) {
        line = fault_line = at_line;
        texts.clear();
        names.clear();
        cells.reset();
        source = {};
        heading = Role::None;
        after_gap = false;
        fault.clear();
    }

    void add(std::string_view name, std::string_view text) {
        if (!name.empty()) names += name.substr(0, name.find('\0'));
        names += '\0';
        texts.push_back(text);
    }

    void set_board(std::string_view text, const Cells& read) {
        texts.assign(1, text);
        cells = read;
    }
};

/// The names in `Record::names`.
inline Texts split_names(std::string_view names) {
    Texts split;
    for (; !names.empty(); names.remove_prefix(split.back().size() + 1)) {
        split.push_back(names.substr(0, names.find('\0')));
    }
    return split;
}

/// What gets one line of output.
struct Puzzle {
    enum class Kind : std::uint8_t {
        Legal,
        BadTiles,  ///< A full grid with a repeated or out-of-range tile: -1, and a message.
        Invalid,   ///< No grid: `invalid`, and a message.
    };

    Kind kind = Kind::Invalid;
    std::uint64_t line = 0;
    /// Unless it is Invalid, these have the right shape. They are legal only if it is.
    Board board;
    Board goal;
    std::string answer;  ///< From the answer column, if one was asked for.

    std::string fault;
    std::uint64_t fault_line = 0;

    Role role = Role::None;
    bool has_goal = false;  ///< Of its own, even if that is bad.

    void fail(std::string cause) {
        kind = Kind::Invalid;
        fault = std::move(cause);
    }

    void shift_lines(std::uint64_t by) {
        line += by;
        fault_line += by;
    }

    /// As `=`, but quick for a legal one without an answer, whose texts are then of no account.
    void assign(const Puzzle& other) {
        if (other.kind != Kind::Legal || !other.answer.empty() || !answer.empty()) {
            *this = other;
            return;
        }
        std::tie(kind, line, board, goal, fault_line, role, has_goal) = std::tie(
            other.kind, other.line, other.board, other.goal, other.fault_line, other.role, other.has_goal);
    }

    /// Takes the board of `other` as its goal, and the fault of `other` if that is the worse one.
    void set_goal(const Puzzle& other);
};

}  // namespace tilebase::detail
