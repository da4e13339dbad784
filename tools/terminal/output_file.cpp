#include "tools/terminal/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include "db/error.hpp"
#include "db/format/manifest.hpp"
#include "db/format/sector_head.hpp"
#include "db/location.hpp"
#include "db/storage/file.hpp"
#include "game/text.hpp"

namespace moulin::tools {
namespace {

namespace fs = std::filesystem;

fs::path draft_for(fs::path target) {
    constexpr std::size_t max_stem_bytes = 240;  // A name may have 255.
    const std::string stem = target.filename().string().substr(0, max_stem_bytes);
    return target.replace_filename('.' + stem + ".moulin-part");
}

bool has_database_name(const fs::path& file) {
    return file.filename() == manifest_file || file.extension() == SectorHead::extension;
}

}  // namespace

OutputFile::OutputFile(fs::path path, IfExists if_exists)
    : path_(std::move(path)),
      target_(link_target(path_)),
      draft_(draft_for(target_)),
      if_exists_(if_exists) {
    struct stat old {};
    const bool exists = ::stat(path_.c_str(), &old) == 0;
    if (!target_.has_filename() || (exists && !S_ISREG(old.st_mode))) {
        throw InputError(in_quotes(path_.string()) + " is no file's name");
    }
    if (!exists && errno != ENOENT) fail("create");
    if (if_exists_ == IfExists::refuse) refuse_existing(path_);
    // A rename would take no notice that the file is read-only.
    if (exists && ::access(path_.c_str(), W_OK) != 0) fail("replace");

    if (std::error_code unknown; fs::exists(draft_, unknown)) {
        const int abandoned = lock_draft(O_NONBLOCK, 0);
        ::unlink(draft_.c_str());
        ::close(abandoned);
    }
    descriptor_ = lock_draft(O_CREAT | O_EXCL, exists ? 0600 : 0666);
    if (!exists) return;
    // Only root may give a file away, and some file systems have no owners or permissions.
    std::ignore = ::fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid);
    std::ignore = ::fchown(descriptor_, old.st_uid, static_cast<gid_t>(-1));
    ::fchmod(descriptor_, old.st_mode & 0777U);
}

OutputFile::~OutputFile() {
    if (!committed_) ::unlink(draft_.c_str());
    ::close(descriptor_);
}

/// Only the holder of a draft's lock renames or removes it.
int OutputFile::lock_draft(int flags, unsigned mode) const {
    const int descriptor = ::open(draft_.c_str(), flags | O_WRONLY | O_NOFOLLOW | O_CLOEXEC, mode);
    if (descriptor >= 0) {
        // A file system that has no locks fails with another code.
        const bool is_held = ::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        struct stat opened {};
        struct stat named {};
        if (!is_held && ::fstat(descriptor, &opened) == 0 && ::stat(draft_.c_str(), &named) == 0 &&
            opened.st_ino == named.st_ino) {
            return descriptor;
        }
        ::close(descriptor);
    } else if (errno != ((flags & O_CREAT) != 0 ? EEXIST : ENOENT)) {
        fail("create");
    }
    throw DatabaseError(Fault::busy, path_, "another moulin is writing this file",
                        {Remedy::Action::wait, path_});
}

void OutputFile::fail(std::string_view action) const {
    const std::string cause = std::generic_category().message(errno);
    throw DatabaseError(Fault::io, path_, fmt::format("cannot {}: {}", action, cause));
}

void OutputFile::write(ByteView bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) fail("write");
        if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
#ifdef __linux__
    // Starts the disk now, so that `commit` has less to wait for.
    ::sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void OutputFile::write(std::string_view text) {
    write(ByteView(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

void OutputFile::commit() {
    if (::fsync(descriptor_) != 0) fail("sync");
    if (if_exists_ == IfExists::refuse) refuse_existing(path_);  // It may have come meanwhile.
    if (::rename(draft_.c_str(), target_.c_str()) != 0) fail("replace");
    committed_ = true;
    File(fs::absolute(target_).parent_path(), O_RDONLY | O_DIRECTORY).sync_folder();
}

void write_file(const fs::path& path, std::string_view text, IfExists if_exists) {
    OutputFile file(path, if_exists);
    file.write(text);
    file.commit();
}

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code unknown;
    return fs::equivalent(a, b, unknown);
}

void refuse_existing(const fs::path& path, std::string_view other_remedy) {
    if (std::error_code unknown; fs::is_regular_file(path, unknown)) {
        throw InputError(fmt::format("{} is there already; choose another name{}",
                                     printable(path.string()), other_remedy));
    }
}

void refuse_database_file(const fs::path& path, const fs::path& database) {
    const fs::path target = link_target(path);
    bool belongs = has_database_name(target) && holds_database(target.parent_path());
    std::error_code unknown;
    for (const fs::directory_entry& entry : fs::directory_iterator(database, unknown)) {
        belongs = belongs || (has_database_name(entry.path()) && same_file(entry.path(), path));
    }
    if (belongs) {
        throw InputError(printable(path.string()) + " belongs to a database; choose another name");
    }
}

}  // namespace moulin::tools
