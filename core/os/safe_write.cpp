#include "core/os/safe_write.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <random>

#include "core/os/file.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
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
