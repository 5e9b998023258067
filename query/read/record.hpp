// What a syntax yields.
#pragma once

#include <variant>
#include <vector>

#include "query/read/stated.hpp"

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

/// Texts, each with a name or none.
struct Fields {
    Texts texts;
    /// Each one's name, with a NUL after it. A table's rows leave it empty: their names are the header's.
    std::string names;

    void add(std::string_view name, std::string_view text) {
        if (!name.empty()) names += name.substr(0, name.find('\0'));
        names += '\0';
        texts.push_back(text);
    }

    [[nodiscard]] bool has_names() const { return names.size() > texts.size(); }
};

/// A board with nothing beside it, which needs no plan. It may be spoiled.
struct BareBoard {
    std::string_view text;
    Cells cells;
};

/// Why a piece of text is neither.
struct Fault {
    std::string cause;
};

/// Its texts point into the chunk, or into `spare`.
struct Record {
    std::variant<Fields, BareBoard, Fault> content;
    std::uint64_t line = 0;        ///< Where it starts,
    std::uint64_t fault_line = 0;  ///< and where it is spoiled, if it is.

    /// A line of free text, or what is in a JSON array, for messages.
    std::string_view source;
    Role heading = Role::None;  ///< What the text above or before it calls it,
    Stated stated;              ///< and what shape that gives it.
    bool after_gap = false;     ///< Whole boards may have been passed over just before it.

    /// JSON's texts, without their escapes.
    std::string spare;
    std::vector<std::pair<std::size_t, std::size_t>> spans;  ///< Where each is in there, while it grows.

    /// Leaves it with no fields, and keeps the room that they had.
    void start(std::uint64_t at_line, Stated above = {}) {
        line = fault_line = at_line;
        if (!has_fields()) content.emplace<Fields>();
        fields().texts.clear();
        fields().names.clear();
        source = {};
        heading = Role::None;
        stated = above;
        after_gap = false;
    }

    [[nodiscard]] bool has_fields() const { return std::holds_alternative<Fields>(content); }
    [[nodiscard]] Fields& fields() { return std::get<Fields>(content); }
    [[nodiscard]] const Fields& fields() const { return std::get<Fields>(content); }
    [[nodiscard]] const Texts& texts() const { return fields().texts; }
    [[nodiscard]] const std::string& names() const { return fields().names; }

    /// Null unless it is one.
    [[nodiscard]] const BareBoard* board() const { return std::get_if<BareBoard>(&content); }
    [[nodiscard]] const Fault* fault() const { return std::get_if<Fault>(&content); }

    void set_board(std::string_view text, const Cells& cells) {
        content.emplace<BareBoard>(BareBoard{text, cells});
    }
    void fail(std::string cause) { content = Fault{std::move(cause)}; }
};

/// The names in `Fields::names`.
inline Texts split_names(std::string_view names) {
    Texts split;
    for (; !names.empty(); names.remove_prefix(split.back().size() + 1)) {
        split.push_back(names.substr(0, names.find('\0')));
    }
    return split;
}

}  // namespace tilebase::detail
