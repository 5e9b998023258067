#include "query/read/batch.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t longest_record = 1024;
/// The experiments pay if so many records are alike, within the room of so many.
constexpr std::size_t worthwhile_count = 24;
constexpr std::size_t records_ahead = 2048;

/// Which digits count is not settled here, nor tried in all ways, so a record must have too few short numbers
/// for them to spell a board of two-digit tiles.
constexpr int most_short_numbers = 8;
/// Written over neighbouring digits, these spell legal boards and sizes.
constexpr std::array<std::string_view, 4> spellings{"0123456789", "1023456789", "123456789", "23456789"};

class Experiment {
public:
    Experiment(Reader& reader, const Puzzle& sample, std::string_view record, std::int64_t& reads)
        : reader_(reader), state_(reader.state), sample_(sample), record_(record), reads_(reads) {
        skeleton_.board = {.shape = sample.board.shape(), .pattern = record_, .zero = '0'};
        skeleton_.goal = sample.goal;
        skeleton_.ranges.resize((record.size() + 15) / 16, {Sixteen{}, ~Sixteen{}});
        for (std::size_t at = 0; at < record.size(); ++at) allow(at, record[at], record[at]);
    }

    /// `text` starts with the record.
    std::optional<Skeleton> run(std::string_view text) {
        const Layout bare = skeleton_.board;
        // First by a glance at the bytes, which costs less than the experiments.
        Skeleton loose = skeleton_;
        for (std::size_t at = 0; at < record_.size(); ++at) {
            if (may_be_cell(record_[at])) loose.ranges[at / 16].span[at % 16] = 0xFF;
        }
        if (!comes_again(loose, text) || !find_cells(&Puzzle::board, skeleton_.board)) return std::nullopt;
        if (comes_again(skeleton_, text, worthwhile_count)) return skeleton_;

        if (Layout goal = bare; sample_.has_goal && find_cells(&Puzzle::goal, goal)) {
            skeleton_.own_goal = goal;
            skeleton_.is_fixed = false;
        }
        // A number may say how many rows an oblong has.
        if (bare.shape.rows == bare.shape.columns) free_numbers();
        return comes_again(skeleton_, text) ? std::optional(skeleton_) : std::nullopt;
    }

private:
    struct Number {
        std::size_t at;
        std::size_t size;
    };

    /// Are enough records alike, within the bytes that `room` records would take?
    static bool comes_again(const Skeleton& skeleton, std::string_view text,
                            std::size_t room = records_ahead) {
        const std::size_t end = std::min(room * skeleton.size(), text.size());
        std::size_t count = 0;
        for (std::size_t at = 0; at < end && count < worthwhile_count;) {
            const bool starts = skeleton.starts(text.substr(at));
            count += starts ? 1 : 0;
            at += starts ? skeleton.size() : 1;
        }
        return count == worthwhile_count;
    }

    [[nodiscard]] bool may_be_cell(char byte) const {
        return is_digit(byte) || contains("xXbBeE_*.", byte) ||
               contains(reader_.options().spelling.blank, byte);
    }

    void allow(std::size_t at, unsigned char least, unsigned char most) {
        skeleton_.ranges[at / 16].least[at % 16] = least;
        skeleton_.ranges[at / 16].span[at % 16] = static_cast<unsigned char>(most - least);
    }
    [[nodiscard]] int span_at(std::size_t at) const { return skeleton_.ranges[at / 16].span[at % 16]; }

    /// Into `found_`. False unless it reads with nothing after it, and leaves all else as the sample does.
    bool read(std::string_view record) {
        ++reads_;
        Chunk chunk{record};
        Cursor cursor{&chunk, 0, 0};
        reader_.state = state_;
        const bool is_one_record =
            reader_.next(cursor, found_) && cursor.at == record.size() && reader_.state == state_;
        const bool is_grid = found_.kind != Puzzle::Kind::Invalid && found_.board.is_compact();
        return is_one_record && is_grid && found_.line == sample_.line;
    }
    bool reads_as(std::string_view record, const Puzzle& puzzle) {
        return read(record) && found_.kind == Puzzle::Kind::Legal && found_.board == puzzle.board &&
               found_.goal == puzzle.goal;
    }

    /// A cell of the board, or of the goal, is the byte whose digit it takes.
    bool find_cells(Board Puzzle::*which, Layout& layout) {
        const Board& given = sample_.*which;
        for (std::size_t at = 0; at < record_.size(); ++at) {
            if (!may_be_cell(record_[at]) || span_at(at) != 0) continue;
            const Tile tile = record_[at] == '1' ? 2 : 1;
            std::string changed = record_;
            changed[at] = static_cast<char>('0' + tile);
            if (!read(changed)) continue;
            const auto tiles = (found_.*which).by_cell();
            const auto cell = std::ranges::mismatch(tiles, given.by_cell()).in1 - tiles.begin();
            if (cell >= given.shape().cells() || tiles[cell] != tile) continue;
            layout.places[cell] = static_cast<std::uint16_t>(at);
            layout.pattern[at] = 0;
            if (given[static_cast<int>(cell)] == 0) layout.blank = record_[at];
        }
        const int cells = given.shape().cells();
        if (std::ranges::count(layout.pattern, '\0') != cells || !reads_back(which, layout)) return false;
        for (int cell = 0; cell < cells; ++cell) allow(layout.places[cell], 0, 0xFF);
        return true;
    }

    /// With the blank on each cell, and the tiles after it in order and in reverse; and as the other board.
    bool reads_back(Board Puzzle::*which, const Layout& layout) {
        const int cells = layout.shape.cells();
        Puzzle puzzle = sample_;
        std::string record = record_;
        for (int trial = 0; trial <= 2 * cells; ++trial) {
            Tiles tiles{};
            for (int cell = 0; cell < cells; ++cell) {
                const Tile other = (which == &Puzzle::board ? sample_.goal : sample_.board).by_cell()[cell];
                const int turned = (trial < cells ? trial + cell : trial - cell) % cells;
                tiles[cell] = trial == 2 * cells ? other : static_cast<Tile>(turned);
                record[layout.places[cell]] =
                    tiles[cell] == 0 ? layout.blank : static_cast<char>('0' + tiles[cell]);
            }
            puzzle.*which = Board::unchecked(layout.shape, tiles);
            if (!reads_as(record, puzzle)) return false;
        }
        return true;
    }

    /// Lets the digits of each number change, unless some value of it, or of it and its neighbours, matters.
    void free_numbers() {
        const auto is_spare = [&](std::size_t at) {
            return at < record_.size() && is_digit(record_[at]) && span_at(at) == 0;
        };
        for (std::size_t at = 0; at < record_.size(); ++at) {
            if (!is_spare(at)) continue;
            if (at == 0 || !is_spare(at - 1)) numbers_.push_back({at, 0});
            ++numbers_.back().size;
        }
        const auto is_short = [](Number number) { return number.size <= 2; };
        if (std::ranges::count_if(numbers_, is_short) > most_short_numbers) return;

        // A side or an exponent changes what other numbers mean, so no trial of it alone would tell.
        const bool may_state_shape =
            mentions_side(record_) || mentions_side(reader_.dialect()->names) || Stated().add_label(record_);
        std::erase_if(numbers_, [&](Number number) {
            return (may_state_shape && number.size <= 3) || is_exponent(number) || matters_alone(number);
        });
        const std::string matters = digits_that_matter_together();
        for (const auto& [first, size] : numbers_) {
            if (contains(std::string_view(matters).substr(first, size), '!')) continue;
            for (std::size_t at = first; at < first + size; ++at) allow(at, '0', '9');
            if (!may_start_with_0({first, size})) allow(first, '1', '9');
            skeleton_.is_fixed = false;
        }
    }

    /// A `!` at each digit that matters when it and its neighbours spell a board.
    std::string digits_that_matter_together() {
        std::vector<std::size_t> digits;
        std::string whole = record_;  // Only with zeros after its point is a number a board.
        for (const auto& [first, size] : numbers_) {
            for (std::size_t at = first; at < first + size; ++at) digits.push_back(at);
            if (first > 0 && record_[first - 1] == '.') whole.replace(first, size, size, '0');
        }
        std::string matters(record_.size(), ' ');
        for (std::size_t first = 0; first < digits.size(); ++first) {
            for (const std::string_view spelling : spellings) {
                std::string changed = whole;
                for (std::size_t i = 0; i < spelling.size() && first + i < digits.size(); ++i) {
                    changed[digits[first + i]] = spelling[i];
                    if (is_harmless(changed)) continue;
                    for (std::size_t k = first; k <= first + i; ++k) matters[digits[k]] = '!';
                    break;
                }
            }
        }
        return matters;
    }

    /// In JSON, for one, it may not.
    [[nodiscard]] bool may_start_with_0(Number number) const {
        return number.size == 1 || record_[number.at] == '0' ||
               (number.at > 0 && record_[number.at - 1] == '.');
    }

    [[nodiscard]] bool is_exponent(Number number) const {
        std::string_view before = std::string_view(record_).substr(0, number.at);
        if (before.ends_with('+') || before.ends_with('-')) before.remove_suffix(1);
        return before.size() > 1 && contains("eE", before.back()) && is_digit(before[before.size() - 2]);
    }

    /// Does it read as the sample does, or else lie outside the skeleton?
    bool is_harmless(std::string_view changed) {
        const auto is_padded = [&](Number number) {
            return changed[number.at] == '0' && !may_start_with_0(number);
        };
        return std::ranges::any_of(numbers_, is_padded) || reads_as(changed, sample_);
    }

    /// It tries each first digit with each digit for all the rest, which is every value of a short number.
    bool matters_alone(Number number) {
        std::string changed = record_;
        for (char first = may_start_with_0(number) ? '0' : '1'; first <= '9'; ++first) {
            for (char rest = '0'; rest <= (number.size == 1 ? '0' : '9'); ++rest) {
                changed.replace(number.at, number.size, number.size, rest)[number.at] = first;
                if (!reads_as(changed, sample_)) return true;
            }
        }
        return false;
    }

    Reader& reader_;
    Reader::State state_;
    const Puzzle& sample_;
    std::string record_;
    std::int64_t& reads_;
    Puzzle found_;
    Skeleton skeleton_;
    std::vector<Number> numbers_;
};

}  // namespace

std::optional<Skeleton> find_skeleton(const Reader& reader, Cursor cursor, std::int64_t& reads) {
    if (reader.dialect() == nullptr) return std::nullopt;
    const std::string_view text = cursor.rest();
    Chunk chunk = *cursor.chunk;
    cursor.chunk = &chunk;
    cursor.line = 0;
    Reader trial = reader.follower();
    Puzzle sample;
    if (!trial.next(cursor, sample) || sample.kind != Puzzle::Kind::Legal || !(trial.state == reader.state)) {
        return std::nullopt;
    }
    const std::string_view record = text.substr(0, text.size() - cursor.rest().size());
    if (sample.shape().cells() > small_cells || record.size() > longest_record || contains(record, '\0')) {
        return std::nullopt;
    }
    // End to end, two of these would share a line end.
    if (record.starts_with('\n') && record.ends_with('\r')) return std::nullopt;
    std::optional<Skeleton> skeleton = Experiment(trial, sample, record, reads).run(text);
    if (!skeleton) return std::nullopt;
    skeleton->lines_before = sample.line;
    skeleton->lines_each = cursor.line;
    return skeleton;
}

}  // namespace tilebase::detail
