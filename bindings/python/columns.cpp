#include "bindings/python/columns.hpp"

#include <nanobind/stl/vector.h>

#include "query/read/form.hpp"

namespace tilebase::python {

nb::object cell_columns(const nb::tuple& names) {
    std::string header;
    for (const nb::handle name : names) header += to_utf8(name) + '\0';
    const detail::Form form(header, {});
    const bool is_one_run =
        form.runs > 0 && form.fields == names.size() && form.places[0].columns.size() == form.fields;
    if (!is_one_run) return nb::none();

    const std::vector<std::size_t>& columns = form.places[0].columns;
    const int rows = form.places[0].rows;
    if (rows < 2 || rows == std::ssize(columns)) {
        return std::ranges::is_sorted(columns) ? nb::none() : nb::cast(columns);
    }
    std::vector<std::vector<std::size_t>> grid(rows);
    for (std::size_t i = 0; i < columns.size(); ++i) grid[i * rows / columns.size()].push_back(columns[i]);
    return nb::cast(grid);
}

}  // namespace tilebase::python
