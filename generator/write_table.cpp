#include "core/os/environment.hpp"
#include "core/os/file.hpp"
#include "core/table_file.hpp"
#include "core/text.hpp"
#include "generator/generator.hpp"

namespace tilebase::detail {
namespace {

/// Is it named as a table, in a folder of tables? Then it may be replaced, however damaged it is.
bool is_shelved(const std::filesystem::path& file) {
    std::error_code ignored;
    const auto holds_it = [&](const std::string& folder) {
        return equivalent(file.parent_path(), folder, ignored);
    };
    return file.native().ends_with(".tb.zst") && std::ranges::any_of(tables_folders(), holds_it);
}

/// Throws FileError if writing there would lose anything but a table.
void require_replaceable(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!is_regular_file(path, ignored) || is_shelved(canonical(path))) return;
    const std::string start = TableBytes::of_file(path).read(0, signature_end);
    if (start.empty() || starts_as_table(start)) return;
    throw FileError(path.native(),
                    "this file is no table, so it is not replaced; remove it, or name another");
}

/// The table for a file. First `try_room` is told of about how many bytes that will take at least.
Table search(const Board& goal, Metric metric, int threads, const TableProgress& progress,
             const std::function<void(std::uint64_t)>& try_room) {
    if (goal.shape().cells() <= max_table_cells) {
        try_room(state_count(goal.shape()) / 4);
        return search_boards(goal, metric, threads, progress);
    }
    Crew crew(threads);
    if (metric == Metric::Single) {
        Patterns patterns = choose_patterns(goal, pattern_sizes(goal.shape()).back());
        try_room(patterns.size());
        return search_patterns(goal, std::move(patterns), crew, progress);
    }
    const std::vector<Colouring> large = colourings(goal, AxisSize::Large);
    std::uint64_t entries = 0;
    for (const Colouring& colouring : large) entries += colouring.entries();
    try_room(entries / 4);
    return search_axes(goal, large, crew, progress);
}

}  // namespace

Written write_table(const Board& goal, Metric metric, const std::optional<std::filesystem::path>& path,
                    int threads, const TableProgress& progress) {
    require_table(goal.shape(), metric);
    const auto target = path ? *path : std::filesystem::path(make_tables_folder()) / table_name(goal, metric);
    require_replaceable(target);
    Table table =
        search(goal, metric, threads, progress, [&](std::uint64_t size) { check_writable(target, size); });
    const std::vector<std::string> pieces = encode(table, threads, progress);
    require_replaceable(target);  // Something else may have come there during the search.
    replace_file(target, pieces);
    Written written{target, 0, std::move(table.head)};
    for (const std::string& piece : pieces) written.bytes += piece.size();
    return written;
}

}  // namespace tilebase::detail
