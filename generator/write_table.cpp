#include "generator/write_table.hpp"

#include "core/axis_file.hpp"
#include "core/lead.hpp"
#include "core/os/environment.hpp"
#include "core/os/file.hpp"
#include "core/os/safe_write.hpp"
#include "core/pattern_file.hpp"
#include "core/table_names.hpp"
#include "core/text.hpp"
#include "generator/axis_search.hpp"
#include "generator/colourings.hpp"
#include "generator/compress.hpp"
#include "generator/partition.hpp"
#include "generator/pattern_search.hpp"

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
    const std::string start = TableBytes::of_file(path).read(0, Lead::size_for(Metric::Single));
    if (start.empty() || starts_as_table(start)) return;
    throw FileError(path.native(),
                    "this file is no table, so it is not replaced; remove it, or name another");
}

std::vector<std::string> exact_table(const Board& goal, Metric metric, int threads,
                                     const GeneratorProgress& progress, Written& written) {
    const Shape shape = goal.shape();
    written.entries = state_count(shape);
    check_writable(written.path, written.entries / 4);  // No table is smaller.
    const Distances distances = search(goal, threads, metric, [&](int depth, Rank found) {
        progress(formatted("of states, depth {}", depth), found, written.entries);
    });
    written.deepest = max_depth(distances.histogram);
    return compress(distances, threads,
                    [&](std::size_t done) { progress("compressed", done, frame_count(shape)); });
}

std::vector<std::string> pattern_tables(const Board& goal, int threads, const GeneratorProgress& progress,
                                        Written& written) {
    const Patterns patterns(goal, partition(goal, PatternSize::Large));
    written.entries = patterns.entries();
    check_writable(written.path, patterns.size());
    Crew crew(threads);
    const PatternBits bits = search_patterns(patterns, crew, [&](std::uint64_t found) {
        progress("of the patterns' entries", found, written.entries);
    });
    return PatternFile::encode(patterns, bits.histograms, {bits.bytes.data(), bits.bytes.size()}, threads);
}

std::vector<std::string> axis_tables(const Board& goal, int threads, const GeneratorProgress& progress,
                                     Written& written) {
    const std::vector<Colouring> large = colourings(goal, AxisSize::Large);
    for (const Colouring& colouring : large) written.entries += colouring.entries();
    check_writable(written.path, written.entries / 4);
    Crew crew(threads);
    const AxisTables made = search_axes(
        large, crew, [&](std::uint64_t found) { progress("of the axes' entries", found, written.entries); });
    return AxisFile::encode(goal, made.indexes, made.histograms, {made.bytes.data(), size_of(made.indexes)},
                            threads);
}

}  // namespace

Written write_table(const Board& goal, Metric metric, const std::optional<std::filesystem::path>& path,
                    int threads, const GeneratorProgress& progress) {
    Written written{path ? *path : std::filesystem::path(make_tables_folder()) / table_name(goal, metric)};
    require_replaceable(written.path);
    const auto bounds = metric == Metric::Multi ? axis_tables : pattern_tables;
    const std::vector<std::string> pieces = goal.shape().cells() <= max_table_cells
                                                ? exact_table(goal, metric, threads, progress, written)
                                                : bounds(goal, threads, progress, written);
    require_replaceable(written.path);  // Something else may have come there during the search.
    replace_file(written.path, pieces);
    for (const std::string& piece : pieces) written.bytes += piece.size();
    return written;
}

}  // namespace tilebase::detail
