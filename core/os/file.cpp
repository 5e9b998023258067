#include "core/os/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// Repeats a system call until it has a result. A descriptor may have been inherited non-blocking.
template <class Call>
std::size_t persist(const File& file, short event, const Call& call) {
    for (;;) {
        const ssize_t result = call();
        if (result >= 0) return static_cast<std::size_t>(result);
        if (errno != EINTR && errno != EAGAIN) throw FileError(file.name(), errno);
        pollfd wanted{file.descriptor(), event, 0};
        ::poll(&wanted, 1, -1);
    }
}

int open_for_reading(const std::string& path, int flags = 0) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | flags);
    if (descriptor < 0) throw FileError(path, errno);
    return descriptor;
}

}  // namespace

FileError::FileError(std::string_view name, std::string_view cause)
    : Error(formatted("{}: {}", name, cause)) {}

FileError::FileError(std::string_view name, int error_number)
    : Error(formatted("{}: {}", name, std::generic_category().message(error_number))),
      error_number_(error_number) {}

File::File(const std::string& path) : File(open_for_reading(path), path) {}

File File::at_once(const std::string& path) { return {open_for_reading(path, O_NONBLOCK), path}; }

File::File(File&& other) noexcept
    : File(other.descriptor_, std::move(other.name_), std::exchange(other.owned_, false)) {}

File::~File() {
    if (owned_) ::close(descriptor_);
}

std::optional<std::uint64_t> File::size() const {
    struct stat status {};
    if (::fstat(descriptor_, &status) != 0) throw FileError(name_, errno);
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    return status.st_size;
}

bool is_absent(const std::string& path) { return ::access(path.c_str(), F_OK) != 0 && errno == ENOENT; }

bool is_readable(const std::string& path) { return ::access(path.c_str(), R_OK) == 0; }

bool is_searchable(const std::string& path) { return ::access((path + "/.").c_str(), F_OK) == 0; }

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

std::vector<std::string> files_in(const std::string& folder) {
    std::vector<std::string> paths;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (!entry.path().filename().native().starts_with('.')) paths.push_back(entry.path());
    }
    if (error) throw FileError(folder, error.value());
    std::ranges::sort(paths);
    return paths;
}

bool File::is_same_as(const std::string& path) const {
    struct stat own {};
    struct stat other {};
    if (::fstat(descriptor_, &own) != 0 || !S_ISREG(own.st_mode)) return false;
    if ((path == "-" ? ::fstat(STDIN_FILENO, &other) : ::stat(path.c_str(), &other)) != 0) return false;
    return own.st_dev == other.st_dev && own.st_ino == other.st_ino;
}

bool File::is_terminal() const { return ::isatty(descriptor_) != 0; }

bool File::ready(int milliseconds) const {
    pollfd wanted{descriptor_, POLLIN, 0};
    return ::poll(&wanted, 1, milliseconds) > 0;
}

std::size_t File::read(std::span<char> into) const {
    return persist(*this, POLLIN, [&] { return ::read(descriptor_, into.data(), into.size()); });
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> into) const {
    std::size_t done = 0;
    while (done < into.size()) {
        const std::size_t got = persist(*this, POLLIN, [&] {
            return ::pread(descriptor_, into.data() + done, into.size() - done,
                           static_cast<off_t>(offset + done));
        });
        if (got == 0) break;
        done += got;
    }
    return done;
}

std::uint64_t File::skip(std::uint64_t bytes) const {
    const off_t position = ::lseek(descriptor_, static_cast<off_t>(bytes), SEEK_CUR);
    if (position < 0) throw FileError(name_, errno);
    return position;
}

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        bytes.remove_prefix(
            persist(*this, POLLOUT, [&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
    }
}

}  // namespace tilebase::detail
