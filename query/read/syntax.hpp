// Text to records. A file's first lines name its dialect, and so its syntax: a table, free text or JSON.
#pragma once

#include "query/read/chunk.hpp"
#include "query/read/line.hpp"

namespace tilebase::detail {

struct Dialect {
    enum class Syntax { Text, Table, Json, Lines };

    Syntax syntax = Syntax::Text;
    bool may_have_titles = true;
    std::string header;  ///< Its line, which is skipped if it comes again.

    // What the lines above a table or JSON state.
    Stated stated;
    std::string goal;

    // Of a table.
    char delimiter = '\t';
    std::size_t columns = 0;
    std::string names;  ///< As in a Record; all empty without a header.
    bool has_header = false;

    [[nodiscard]] bool is_header(std::string_view line) const {
        if (line.starts_with("\uFEFF")) line.remove_prefix(3);  // Of files that were joined.
        return !header.empty() && line == header;
    }
};

/// Names the dialect of the text at the cursor, whose first line is not empty, and moves past its header.
/// It depends on nothing else. Throws NoSuchColumn, unless the chunk has starved.
Dialect name_dialect(Cursor& cursor, const ReadOptions& options);

/// Does the line start `0,1,2,...`, with as many numbers as a board has cells, and more than spaces between?
bool has_index(std::string_view line, const Spelling& spelling);

// The syntax of tables: CSV and its kin.

/// In the order tried. A comma comes late because it is often part of a board, and a space last.
inline constexpr std::string_view table_delimiters = "\t;|,\xEF ";

/// In place of a delimiter: each word is a field, whatever parts it from the next.
inline constexpr char any_separator = '\0';

/// Splits a row as RFC 4180 says; brackets group only if that gives more than `columns` fields. Fields keep
/// their quotes. A quote that is never closed, or closes in the middle of a field, is an ordinary character.
/// Returns whether one is never closed.
bool split_row(std::string_view row, char delimiter, std::size_t columns, Texts& fields);

/// Takes the next row, over as many lines as its quotes span.
std::optional<Line> take_row(Cursor& cursor, char delimiter, std::size_t columns, Texts& fields);

/// Takes the quotes off the fields that have them. Those that held `""` then point into `spare`.
void unquote(Texts& fields, std::string& spare);

/// The number of fields, less the empty ones at the end.
std::size_t filled_size(const Texts& fields);

/// `1,timeout,hard` is a record whose board is spoiled, and no header or title.
bool starts_with_row_number(const Texts& fields);

/// Is it no record: a rule, or a row with nothing in it?
bool is_filler(std::string_view row, const Texts& fields);

/// Where a row has no header to go by: the first delimiter that gives it the columns asked for, or else any
/// that it has. It is `any_separator` if only that gives a board in a range of columns.
char delimiter_of(std::string_view row, const ReadOptions& options);

// Boards that take a line a row.

/// Where the reader is in a grid. Between records it differs from the default only after a row of the wrong
/// length: the rows under that cannot be told apart, so they are passed over.
struct Grid {
    Shape shape;
    int rows = 0;
    int rows_since_rule = 0;
    bool drawn = false;  ///< With bars, so that a rule may follow each row.
    bool passing = false;
    bool lone_words = false;  ///< The fault was one word. More of them are more faults, not its rows.

    bool operator==(const Grid&) const = default;
};

/// The shape of a grid that starts with this line and states none, or nothing if the line is no row.
/// `below` is the line under it.
std::optional<Shape> starts_grid(const TextLine& line, Cursor below, const Spelling& spelling);

/// Reads the grid at the cursor, whose first line has a label of `label_size` bytes.
/// A row with one spoiled cell keeps its place.
void read_grid(Cursor& cursor, Shape shape, bool stated, std::size_t label_size, const Spelling& spelling,
               Grid& grid, Record& record);

/// Takes the grid at the cursor if it lacks only its blank. It is a board if a gap shows where that is.
bool read_gapped_grid(Cursor& cursor, Shape shape, std::size_t label_size, const Spelling& spelling,
                      Record& record);

/// Fails the record at a fragment that starts no grid. `below` is the line under it.
void fail_at_fragment(const TextLine& line, Cursor below, const Spelling& spelling, Grid& grid,
                      Record& record);

/// Does a legal grid start at the cursor, of this shape or else of the one that its first row suggests?
bool at_legal_grid(Cursor cursor, const Spelling& spelling, std::optional<Shape> shape = {});

/// Does the line stand above a legal grid, and is it no row, whole or short, spelled like the grid's own?
bool is_stray(const TextLine& line, const Cursor& below, const Spelling& spelling);

/// Is the line passed over? Any that is not ends the passing, but for a drawn grid's rule.
bool passes_over(const TextLine& line, const Spelling& spelling, Grid& grid);

// Boards of more than `compact_cells` that take a line a row.

/// Takes the grid at the cursor, spoiled or not, if it is a large one: most of its cells differ.
/// Without a shape it is square, or has brackets around it. Its first line has a label of `label_size` bytes.
bool read_large_grid(Cursor& cursor, std::optional<Shape> shape, std::size_t label_size,
                     const Spelling& spelling, Record& record);

// The syntax of free text: boards on one line or on several, among titles, headings, comments and labels.

struct TextState {
    bool has_records = false;
    /// A lone number above the first record, and its line.
    std::optional<std::uint64_t> count;
    std::uint64_t count_line = 0;
    Role heading = Role::None;  ///< What the last heading or title calls the next board.
    Grid grid;
    bool gap = false;          ///< Whole boards have been passed over since the last record.
    bool sized = false;        ///< The stated shape is the next grid's, by a heading or the start of a pair.
    bool after_large = false;  ///< The last record was a large grid.
    std::size_t labels = 0;    ///< The hash of the last record's labels, if it had any.

    bool operator==(const TextState&) const = default;
};

/// Takes `line`, which the cursor has just passed, and the rest of its record. `start` is where the line
/// starts. False if it is part of none. `stated` is what the lines so far say of later boards.
bool read_text(const Cursor& start, Cursor& cursor, std::string_view line, const Dialect& dialect,
               const ReadOptions& options, TextState& state, Stated& stated, Record& record);

/// Reads one line as one record, whatever it holds.
void read_alone(std::string_view line, const ReadOptions& options, Record& record);

// One JSON value to fields. An object's members are fields, and those of an inner one are named as in
// `a.board`. An array is one board, or a row of fields, unless it is a list of records.

struct JsonValue {
    enum class Kind {
        Record,
        List,  ///< An array that starts with an object, holds two boards, or holds one and no number.
        Broken,
        Cut,  ///< The text ends inside it.
        TooDeep,
    };

    Kind kind = Kind::Broken;
    std::size_t size = 0;  ///< Of a Record.
};

/// Reads the value at the start of `text`, which lies inside `depth` lists.
JsonValue read_json_value(std::string_view text, int depth, const ReadOptions& options, Record& record);

/// Reads a line that is one value, as one record. False, with the record left empty, if it is anything else.
bool read_json_line(std::string_view line, const ReadOptions& options, Record& record);

// The syntax of JSON files: values one after another, and lists of them, which are streamed.

struct JsonState {
    int depth = 0;  ///< Lists that are open.
    bool has_values = false;
    std::size_t wrapper_tail = 0;  ///< The bytes after the outermost list, of an object that wraps it.
    std::size_t indent = 0;        ///< Bytes since the line's start; `record_limit` after a record on it.
    bool was_broken = false;       ///< Then brackets may have been passed over.
    bool given_up = false;
    bool in_bad_line = false;  ///< The rest of this line is passed over.
    /// The last byte of the first line of a broken record, while its other lines are passed over; else 0.
    char spread_after = 0;
    std::size_t spread_indent = 0;

    bool operator==(const JsonState&) const = default;
};

/// Takes one record, or some of what stands between records. True for a record.
/// There is a byte at the cursor. `stated` is the shape that a wrapper states.
bool read_json(Cursor& cursor, const ReadOptions& options, JsonState& state, Stated& stated, Record& record);

/// All that a syntax remembers from one step to the next.
struct SyntaxState {
    TextState text;
    JsonState json;
    Stated stated;  ///< For all boards from here on.
    bool in_long_line = false;

    bool operator==(const SyntaxState&) const = default;
};

enum class Step { Record, Skip, End };

/// Takes one record, or some text that is part of none. If the chunk starves, all that it did is void.
Step take_step(Cursor& cursor, const Dialect& dialect, const ReadOptions& options, SyntaxState& state,
               Record& record);

}  // namespace tilebase::detail
