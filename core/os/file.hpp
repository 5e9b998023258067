#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/errors.hpp"

namespace tilebase::detail {

/// `NAME: cause`
class FileError : public Error {
public:
    FileError(std::string_view name, int error_number);
    FileError(std::string_view name, std::string_view cause);

    /// The system's number for the cause, or 0.
    [[nodiscard]] int error_number() const { return error_number_; }

private:
    int error_number_ = 0;
};

/// Is there nothing at this path? A file that is there may still fail to open.
bool is_absent(const std::string& path);

/// Is there something that this user may read?
bool is_readable(const std::string& path);

/// Is it a folder in which this user may look for a name?
bool is_searchable(const std::string& path);

bool is_folder(const std::string& path);

/// The paths of all that a folder holds and does not hide, in order. Throws FileError.
std::vector<std::string> files_in(const std::string& folder);

/// A file descriptor and its name. Calls carry on after signals and throw FileError.
class File {
public:
    /// Opens a path for reading.
    explicit File(const std::string& path);
    /// The same for one that is to be a regular file. It does not wait, as for a FIFO without a writer.
    static File at_once(const std::string& path);
    /// Takes over an open descriptor.
    File(int descriptor, std::string name) : File(descriptor, std::move(name), true) {}
    static File standard_input() { return {0, "stdin", false}; }
    static File standard_output() { return {1, "stdout", false}; }
    static File standard_error() { return {2, "stderr", false}; }
    File(File&& other) noexcept;
    File& operator=(File&&) = delete;
    ~File();

    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] const std::string& name() const { return name_; }

    /// Nothing unless it is a regular file.
    [[nodiscard]] std::optional<std::uint64_t> size() const;

    [[nodiscard]] bool is_terminal() const;

    /// Is it the regular file at this path, or for `-` at standard input?
    [[nodiscard]] bool is_same_as(const std::string& path) const;

    /// Would `read` return without waiting? It waits so long for that.
    [[nodiscard]] bool ready(int milliseconds) const;
    /// Waits for at least one byte. 0 is the end.
    [[nodiscard]] std::size_t read(std::span<char> into) const;
    /// Falls short only at the end. Threads may share it.
    [[nodiscard]] std::size_t read_at(std::uint64_t offset, std::span<char> into) const;
    /// Moves the position of `read` forward, and returns it.
    [[nodiscard]] std::uint64_t skip(std::uint64_t bytes) const;

    void write(std::string_view bytes) const;

private:
    File(int descriptor, std::string name, bool owned)
        : descriptor_(descriptor), name_(std::move(name)), owned_(owned) {}

    int descriptor_;
    std::string name_;
    bool owned_;
};

// Writing a file so that a failure, or a signal, leaves the old one whole and nothing beside it.
// While the temporary file exists, this thread holds back signals. One that a kill leaves is removed by the
// next write to its folder.

/// Throws FileError if `path` could not be replaced by a file of `size` bytes.
void check_writable(const std::filesystem::path& path, std::uint64_t size);

/// Writes a temporary file, syncs it and renames it to `path`. Throws FileError.
void replace_file(const std::filesystem::path& path, std::span<const std::string> pieces);

}  // namespace tilebase::detail
