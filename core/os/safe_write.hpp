// Writing a file so that a failure, or a signal, leaves the old one whole and nothing beside it.
// While the temporary file exists, this thread holds back signals. One that a kill leaves is removed by the
// next write to its folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace tilebase::detail {

/// Throws FileError if `path` could not be replaced by a file of `size` bytes.
void check_writable(const std::filesystem::path& path, std::uint64_t size);

/// Writes a temporary file, syncs it and renames it to `path`. Throws FileError.
void replace_file(const std::filesystem::path& path, std::span<const std::string> pieces);

}  // namespace tilebase::detail
