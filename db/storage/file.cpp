#include "db/storage/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "db/error.hpp"

namespace moulin {
namespace fs = std::filesystem;
namespace {

/// Makes a system call, again if a signal interrupts it.
template <class Call>
auto checked(const fs::path& path, const char* action, Call call) {
    for (;;) {
        const auto result = call();
        if (result >= 0) return result;
        if (errno != EINTR) throw io_error(path, action, errno);
    }
}

void sync_folder_of(const fs::path& path) {
    File(path.has_parent_path() ? path.parent_path() : ".", O_RDONLY | O_DIRECTORY).sync();
}

}  // namespace

File::File(fs::path path, int flags)
    : path_(std::move(path)),
      descriptor_(checked(path_, (flags & O_CREAT) != 0 ? "create" : "open",
                          [&] { return ::open(path_.c_str(), flags | O_CLOEXEC, 0666); })),
      is_folder_((flags & O_DIRECTORY) != 0) {}

// Without O_NONBLOCK, opening a named pipe would wait for ever.
File::File(fs::path path) : File(std::move(path), O_RDONLY | O_NONBLOCK) {}

File::~File() {
    ::close(descriptor_);
}

std::uint64_t File::size() const {
    struct stat status {};
    checked(path_, "examine", [&] { return ::fstat(descriptor_, &status); });
    if (!S_ISREG(status.st_mode)) throw DatabaseError(Fault::damaged, path_, "not a regular file");
    return static_cast<std::uint64_t>(status.st_size);
}

void File::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
    while (!bytes.empty()) {
        const auto count = static_cast<std::size_t>(checked(path_, "read", [&] {
            return ::pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        }));
        if (count == 0) throw damage(path_, "the file is cut short");
        bytes = bytes.subspan(count);
        offset += count;
    }
}

void File::write(std::uint64_t offset, ByteView bytes) {
    [[maybe_unused]] const std::uint64_t first = offset;
    while (!bytes.empty()) {
        const auto count = static_cast<std::size_t>(checked(path_, "write", [&] {
            return ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        }));
        bytes = bytes.subspan(count);
        offset += count;
    }
#ifdef __linux__
    // A hint that starts the disk now, so that sync has less to wait for; sync reports any error.
    ::sync_file_range(descriptor_, static_cast<off_t>(first), static_cast<off_t>(offset - first),
                      SYNC_FILE_RANGE_WRITE);
#endif
}

void File::sync() {
    // Some network file systems cannot sync a folder, and say so with EINVAL.
    checked(path_, "sync",
            [&] { return ::fsync(descriptor_) == 0 || (is_folder_ && errno == EINVAL) ? 0 : -1; });
}

bool File::try_lock() {
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
    if (errno != EWOULDBLOCK) throw io_error(path_, "lock", errno);
    return false;
}

fs::path link_target(fs::path path) {
    constexpr int max_links = 40;
    std::error_code unknown;
    for (int links = 0; links < max_links && fs::is_symlink(path, unknown); ++links) {
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

AtomicFile::AtomicFile(const fs::path& path)
    : File(link_target(path) += suffix, O_WRONLY | O_CREAT | O_TRUNC),
      draft_(path_),
      target_(fs::path(path_).replace_extension()) {}

AtomicFile::~AtomicFile() {
    if (!committed_) ::unlink(draft_.c_str());
}

void AtomicFile::commit() {
    // Some file systems have no permissions, which is no reason to fail.
    if (struct stat old{}; ::stat(target_.c_str(), &old) == 0 && S_ISREG(old.st_mode)) {
        ::fchmod(descriptor_, old.st_mode & 0777U);
    }
    sync();
    check_before_rename();
    checked(target_, "replace", [&] { return ::rename(draft_.c_str(), target_.c_str()); });
    committed_ = true;
    sync_folder_of(target_);
}

void write_atomically(const fs::path& path, std::string_view text) {
    AtomicFile file(path);
    file.write(0, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
    file.commit();
}

void create_folder(const fs::path& folder) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    if (!folder.has_filename()) return create_folder(folder.parent_path());
    create_folder(folder.parent_path());
    fs::create_directory(folder, error);
    if (error) throw io_error(folder, "create the folder", error.value());
    sync_folder_of(folder);
}

FolderLock::FolderLock(const fs::path& folder) : folder_(folder, O_RDONLY | O_DIRECTORY) {
    const auto lock_file = [&](const fs::path& path) {
        // The last holder may have removed the file between its opening and its locking.
        return file_.emplace(path, O_WRONLY | O_CREAT | O_NOFOLLOW).try_lock() && fs::exists(path);
    };
    const bool writable = ::access(folder.c_str(), W_OK) == 0;
    folder_.sync();  // The last writer may have died between a rename and its sync.
    if (!folder_.try_lock() || (writable && !lock_file(folder / file_name))) {
        throw DatabaseError(Fault::busy, folder, "another moulin is writing here",
                            {Remedy::Action::wait, folder});
    }
}

FolderLock::~FolderLock() {
    if (file_) ::unlink(file_->path().c_str());
}

}  // namespace moulin
