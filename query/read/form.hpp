// A form is a set of field names, and the places in it where a board could be.
#pragma once

#include "query/read/options.hpp"
#include "query/read/record.hpp"

namespace tilebase::detail {

/// One field, or a run of fields that hold a cell or a row each.
struct Place {
    std::string name;
    std::vector<std::size_t> columns;
    Name said{name};
    int rows = 0;  ///< As the names of a run state them; else 0.
};

/// Its fields as the text of one board. Empty if the record lacks one of them.
std::string text_of_run(const Place& place, const Texts& texts);

Cells cells_of_run(const Place& place, const Texts& texts, const Spelling& spelling);

/// The text of its first field.
inline std::string_view text_at(const Place& place, const Texts& texts) {
    return place.columns[0] < texts.size() ? texts[place.columns[0]] : std::string_view();
}

/// The cells at a place, not yet in the stated shape. A field that the record lacks is empty.
inline Cells cells_at(const Place& place, const Texts& texts, const Spelling& spelling,
                      const Stated& stated = {}) {
    if (place.columns.size() > 1) return cells_of_run(place, texts, spelling);
    return stated ? stated.read(text_at(place, texts), spelling)
                  : read_board(text_at(place, texts), spelling);
}

Place column_range(std::size_t first, std::size_t count);

struct Form {
    Form(std::string_view field_names, const ReadOptions& options);

    std::string names;
    std::size_t fields = 0;
    /// The runs, then each field in its order. So a short row's places come first.
    std::vector<Place> places;
    std::size_t runs = 0;

    std::optional<std::size_t> asked;   ///< The place that --column names.
    std::optional<std::size_t> goal;    ///< The one that --goal-column names.
    std::optional<std::size_t> answer;  ///< The field that --answer-column names.
    bool answer_is_last = false;        ///< No later field has a name, though that one has.
    std::string lacks;                  ///< Why one of those is not there.

    /// The shape that a record's fields state, or else the text before them.
    [[nodiscard]] Stated stated_in(const Record& record) const;

    /// May the place be the start or the goal? Not if a flag has given one of its fields another use.
    [[nodiscard]] bool is_free(std::size_t place) const;
};

}  // namespace tilebase::detail
