// What an answer says, and where its moves lead. docs/grading.md has the rules.
#pragma once

#include <limits>

#include "core/board.hpp"

namespace tilebase::detail {

/// One move, as far as an answer tells it: the tile that slides, where the blank goes, or both.
class Slide {
public:
    /// One that no board allows.
    constexpr Slide() = default;
    /// A `tile` of 0 is any, and a `way` is a place in `all_moves`, or `any_way`.
    constexpr Slide(int tile, int way)
        : code_(static_cast<std::uint16_t>(std::min(tile, no_tile) * 5 + way)) {}

    static constexpr int any_way = 4;

    [[nodiscard]] constexpr int tile() const { return code_ / 5; }
    [[nodiscard]] constexpr int way() const { return code_ % 5; }

    bool operator==(const Slide&) const = default;

private:
    static constexpr int no_tile = max_side * max_side;

    std::uint16_t code_ = no_tile * 5 + any_way;
};

struct Answer {
    enum class Kind { Unreadable, Missing, Distance, Moves };

    Kind kind = Kind::Unreadable;
    /// The distance, or the number of moves.
    std::int64_t length = 0;
    /// A count such as `R99` is cut short where it must have become illegal.
    std::vector<Slide> steps{};
    /// Of numbered moves, the first number.
    int numbered_from = 0;
    /// What is wrong with a whole output, where the verdict would not tell.
    std::string remark{};

    [[nodiscard]] bool says_unsolvable() const { return kind == Kind::Distance && length == unsolvable; }
    [[nodiscard]] bool is_count() const { return kind == Kind::Distance && length != unsolvable; }
    [[nodiscard]] bool has_moves(int least = 1) const { return kind == Kind::Moves && length >= least; }
    [[nodiscard]] bool says_something() const { return has_moves() || kind == Kind::Distance; }
    /// A count is no solution.
    [[nodiscard]] bool is_solution() const { return has_moves() || says_unsolvable(); }
};

/// How moves are written, for a board with no longer side than this.
struct Notation {
    MoveStyle style = MoveStyle::OfBlank;
    int longest_side = compact_side;
    Metric metric = Metric::Single;
    /// In a longer text, each may have a label of its own: `Action: down`.
    bool in_text = false;
};

/// All of these take time in proportion to the text.
Answer read_answer(std::string_view text, Notation notation);
/// The same for text that may have no label.
Answer read_unlabelled(std::string_view text, Notation notation);

/// What some prose, a label or a sentence, says of the answer.
struct Prose {
    /// It stops after more `others` than `patience`.
    explicit Prose(std::string_view text, int patience = std::numeric_limits<int>::max());

    /// Is it a prompt's words, which only tell what the answer would be?
    [[nodiscard]] bool only_supposes(const Answer& answer) const {
        return instructs || (has_condition && answer.says_unsolvable());
    }

    std::optional<int> distance;  ///< A number of moves, or a phrase for -1.
    bool has_moves = false;       ///< Two in a row.
    bool has_condition = false;
    bool has_or = false;
    bool instructs = false;
    int negations = 0;  ///< Outside that phrase.
    int others = 0;     ///< Words that are neither that phrase nor filler. Any of them might take it back.
};

/// The answer, or an unreadable one if what its label `said` is something else.
Answer held_to_label(const Prose& said, Answer answer);

/// The first colon or `=` that ends a label, or npos.
std::size_t label_end(std::string_view text);

/// Of the text between one label and the end of the next, the size of the answer; or npos.
std::size_t answer_size(std::string_view text);

/// Unreadable unless every word is part of a list of moves. A text with no word is an empty one.
Answer read_moves(std::string_view text, Notation notation);

/// The text up to the first word that is no part of a list of moves.
std::string_view leading_moves(std::string_view text);

/// Does it start as moves do, whether or not they can be read?
bool starts_like_moves(std::string_view text);

/// How many moves one word spells, as `DRD` and `down` do.
std::int64_t moves_in_word(std::string_view word);

/// Makes the steps up to the first that is illegal, and counts them. In Metric::Multi, a step may name a tile
/// that is farther along, and then all those between slide too.
std::int64_t play_steps(Board& board, std::span<const Slide> steps, Metric metric);

/// The blank's single steps in these, or nothing if one is illegal.
std::optional<Path> path_of(const Board& board, std::span<const Slide> steps, Metric metric);

/// How many multi-tile moves they are, as far as that shows without a board.
std::int64_t count_pushes(std::span<const Slide> steps);

/// The answer with one step for each multi-tile move. A move that cannot be made to its end is illegal as a
/// whole.
Answer in_pushes(const Board& board, Answer answer);

}  // namespace tilebase::detail
