#include "query/input/batch/repeat.hpp"

#include "platform/text.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t longest_record = 1024;
/// A kernel is made only where this many records in a row are alike.
constexpr std::size_t worthwhile_run = 32;

/// Do the records differ in no more bytes than a board has cells?
bool are_alike(std::string_view text, std::size_t size, int cells) {
    if (text.size() < worthwhile_run * size) return false;
    for (std::size_t at = 0; at < size && cells >= 0; ++at) {
        std::size_t record = 1;
        while (record < worthwhile_run && text[record * size + at] == text[at]) ++record;
        if (record < worthwhile_run) --cells;
    }
    return cells >= 0;
}

class Experiment {
public:
    Experiment(Reader& reader, const Puzzle& sample)
        : reader_(reader), state_(reader.state), sample_(sample) {}

    /// The record's board, if it reads with nothing after it, and leaves all else as the sample does.
    std::optional<Board> read(std::string_view record) {
        Chunk chunk{record};
        Cursor cursor{&chunk};
        reader_.state = state_;
        const bool same = reader_.next(cursor, found_) && cursor.at == record.size() &&
                          reader_.state == state_ && found_.kind != Puzzle::Kind::Invalid &&
                          found_.goal == sample_.goal && !found_.large_board;
        return same ? std::optional(found_.board) : std::nullopt;
    }

    /// The cell that takes whatever digit this byte is.
    std::optional<int> cell_of(std::string record, std::size_t at) {
        const Tile tile = record[at] == '1' ? 2 : 1;
        record[at] = static_cast<char>('0' + tile);
        const auto board = read(record);
        if (!board || *board == sample_.board) return std::nullopt;
        const auto cell = static_cast<int>(
            std::ranges::mismatch(board->by_cell(), sample_.board.by_cell()).in1 - board->by_cell().begin());
        return cell < small_cells && (*board)[cell] == tile ? std::optional(cell) : std::nullopt;
    }

    /// With the blank on each cell, and the tiles after it in order and in reverse.
    bool reads_back(const Layout& layout, std::string record) {
        const int cells = layout.shape.cells();
        for (int trial = 0; trial < 2 * cells; ++trial) {
            Tiles tiles{};
            for (int cell = 0; cell < cells; ++cell) {
                tiles[cell] = static_cast<Tile>((trial < cells ? trial + cell : trial - cell) % cells);
                record[layout.places[cell]] =
                    tiles[cell] == 0 ? layout.blank : static_cast<char>('0' + tiles[cell]);
            }
            if (read(record) != Board::unchecked(layout.shape, tiles)) return false;
        }
        return true;
    }

private:
    Reader& reader_;
    Reader::State state_;
    const Puzzle& sample_;
    Puzzle found_;
};

std::optional<Layout> find_layout(Reader& reader, const Puzzle& sample, const std::string& record) {
    Experiment experiment(reader, sample);
    Layout layout{.shape = sample.board.shape(), .pattern = record, .zero = '0'};
    const std::string& blank = reader.options().spelling.blank;
    for (std::size_t at = 0; at < record.size(); ++at) {
        const char byte = record[at];
        const auto cell = is_digit(byte) || contains("xXbBeE_*.", byte) || contains(blank, byte)
                              ? experiment.cell_of(record, at)
                              : std::nullopt;
        if (!cell) continue;
        layout.places[*cell] = static_cast<std::uint16_t>(at);
        layout.pattern[at] = 0;
        if (sample.board[*cell] == 0) layout.blank = byte;
    }
    const bool complete = std::ranges::count(layout.pattern, '\0') == layout.shape.cells();
    return complete && experiment.reads_back(layout, record) ? std::optional(layout) : std::nullopt;
}

}  // namespace

std::optional<Repeat> find_repeat(const Reader& reader, Cursor cursor, const Catalog& catalog) {
    if (reader.dialect() == nullptr || reader.options().graded) return std::nullopt;
    Chunk chunk = *cursor.chunk;
    cursor.chunk = &chunk;
    Reader trial = reader.follower();
    Puzzle sample;
    if (!trial.next(cursor, sample)) return std::nullopt;
    const Cursor start = cursor;
    const Reader::State state = trial.state;
    if (!trial.next(cursor, sample) || sample.kind != Puzzle::Kind::Legal || !(trial.state == state)) {
        return std::nullopt;
    }

    const std::size_t size = cursor.at - start.at;
    const int cells = sample.shape().cells();
    if (cells > small_cells || size > longest_record || !are_alike(start.rest(), size, cells)) {
        return std::nullopt;
    }
    const auto layout = find_layout(trial, sample, std::string(start.rest().substr(0, size)));
    if (!layout) return std::nullopt;
    try {
        return Repeat{make_kernel(*layout, catalog.lookup(sample.goal), catalog.simd()), state,
                      sample.line - start.line, cursor.line - start.line};
    } catch (const TableError&) {
        return std::nullopt;  // The answers that need none of the damage still stand.
    }
}

}  // namespace tilebase::detail
