#include "core/os/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <random>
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

namespace {

namespace fs = std::filesystem;

/// Signals that arrive during its life are delivered at its end.
class HeldSignals {
public:
    HeldSignals() {
        sigset_t held;
        sigemptyset(&held);
        for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&held, signal);
        ::pthread_sigmask(SIG_BLOCK, &held, &before_);
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

/// The file that `path` leads to: a rename would replace a link or a device, not write through it.
fs::path real_target(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::is_directory(status) || !path.has_filename()) throw FileError(path.native(), "this is a folder");
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        throw FileError(path.native(), "this is not a regular file");
    }
    if (!fs::status_known(status)) throw FileError(path.native(), error.value());
    fs::path target = fs::absolute(path);
    while (fs::is_symlink(target)) target = target.parent_path() / fs::read_symlink(target);
    return target;
}

/// Removes the drafts of writers that were killed. A living writer holds a lock on its own.
void sweep(const fs::path& folder) {
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator();
         entry.increment(ignored)) {
        const std::string name = entry->path().filename();
        if (!name.starts_with(".tilebase-") || !name.ends_with(".tmp")) continue;
        const File draft(::open(entry->path().c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC), "");
        if (::flock(draft.descriptor(), LOCK_EX | LOCK_NB) == 0) ::unlink(entry->path().c_str());
    }
}

/// A new file beside the target, which is removed unless it has taken the target's place.
class Draft {
public:
    explicit Draft(const fs::path& path)
        : target_(real_target(path)),
          path_(target_.parent_path() / formatted(".tilebase-{}.tmp", std::random_device()())),
          file_(create(path), path) {}
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { ::unlink(path_.c_str()); }

    [[nodiscard]] const File& file() const { return file_; }

    void commit() {
        std::error_code ignored;
        if (const auto old = fs::status(target_, ignored); fs::exists(old)) {
            fs::permissions(path_, old.permissions(), ignored);
        }
        if (::fsync(file_.descriptor()) != 0 || ::rename(path_.c_str(), target_.c_str()) != 0) {
            throw FileError(file_.name(), errno);
        }
        // Makes the rename last. The table is whole either way, and not every folder can be synced.
        const File folder(::open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC), "");
        ::fsync(folder.descriptor());
    }

private:
    [[nodiscard]] int create(const fs::path& name) const {
        sweep(path_.parent_path());
        for (;;) {
            const int descriptor = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
            if (descriptor < 0) throw FileError(name.native(), errno);
            ::flock(descriptor, LOCK_EX);  // Where there are no locks, nothing is swept either.
            if (!is_absent(path_)) return descriptor;
            ::close(descriptor);  // Another writer swept it before it was locked.
        }
    }

    HeldSignals signals_;
    fs::path target_;
    fs::path path_;
    File file_;
};

}  // namespace

void check_writable(const fs::path& path, [[maybe_unused]] std::uint64_t size) {
    const Draft draft(path);
#if _POSIX_ADVISORY_INFO > 0
    const int error = ::posix_fallocate(draft.file().descriptor(), 0, static_cast<off_t>(size));
    // Any other error only says that this file system cannot tell in advance.
    if (error == ENOSPC || error == EDQUOT || error == EFBIG) throw FileError(path.native(), error);
#endif
}

void replace_file(const fs::path& path, std::span<const std::string> pieces) {
    Draft draft(path);
    for (const std::string& piece : pieces) draft.file().write(piece);
    draft.commit();
}

}  // namespace tilebase::detail
