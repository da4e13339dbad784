#include "tools/terminal/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <tuple>

#include "db/error.hpp"
#include "db/folder_contents.hpp"
#include "db/location.hpp"
#include "game/text.hpp"

namespace moulin::tools {
namespace {

namespace fs = std::filesystem;

fs::path draft_for(const fs::path& path) {
    constexpr std::size_t max_stem_bytes = 240;  // A name may have 255.
    fs::path target = link_target(path);
    const std::string stem = target.filename().string().substr(0, max_stem_bytes);
    return target.replace_filename('.' + stem + ".moulin-part");
}

/// Opens and locks the file's draft. Only the holder of that lock renames or removes it.
int lock_draft(const fs::path& path, int flags, unsigned mode) {
    const fs::path draft = draft_for(path);
    const int descriptor = ::open(draft.c_str(), flags | O_WRONLY | O_NOFOLLOW | O_CLOEXEC, mode);
    if (descriptor >= 0) {
        // A file system that has no locks fails with another code.
        const bool is_held = ::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        struct stat opened {};
        struct stat named {};
        if (!is_held && ::fstat(descriptor, &opened) == 0 && ::stat(draft.c_str(), &named) == 0 &&
            opened.st_ino == named.st_ino) {
            return descriptor;
        }
        ::close(descriptor);
    } else if (errno != ((flags & O_CREAT) != 0 ? EEXIST : ENOENT)) {
        throw io_error(path, "create", errno);
    }
    throw DatabaseError(Fault::busy, path, "another moulin is writing this file",
                        {Remedy::Action::wait, path});
}

/// Returns the descriptor of a new draft for the file, if that may be written.
int create_draft(const fs::path& path, IfExists if_exists) {
    const bool is_named = link_target(path).has_filename();
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (!is_named || (exists && !S_ISREG(old.st_mode))) {
        throw InputError(in_quotes(path.string()) + " is no file's name");
    }
    if (!exists && errno != ENOENT) throw io_error(path, "create", errno);
    if (if_exists == IfExists::refuse) refuse_existing(path);
    // A rename would take no notice that the file is read-only.
    if (exists && ::access(path.c_str(), W_OK) != 0) throw io_error(path, "replace", errno);

    if (std::error_code unknown; fs::exists(draft_for(path), unknown)) {
        const int abandoned = lock_draft(path, O_NONBLOCK, 0);
        ::unlink(draft_for(path).c_str());
        ::close(abandoned);
    }
    const int descriptor = lock_draft(path, O_CREAT | O_EXCL, exists ? 0600 : 0666);
    if (!exists) return descriptor;
    // Only root may give a file away, and some file systems have no owners.
    std::ignore = ::fchown(descriptor, static_cast<uid_t>(-1), old.st_gid);
    std::ignore = ::fchown(descriptor, old.st_uid, static_cast<gid_t>(-1));
    return descriptor;
}

}  // namespace

OutputFile::OutputFile(const fs::path& path, IfExists if_exists)
    : AtomicFile(create_draft(path, if_exists), draft_for(path), path), if_exists_(if_exists) {}

void OutputFile::write(ByteView bytes) {
    File::write(written_, bytes);
    written_ += bytes.size();
}

void OutputFile::write(std::string_view text) {
    write(ByteView(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

void OutputFile::check_before_rename() const {
    if (if_exists_ == IfExists::refuse) refuse_existing(path());  // It may have come meanwhile.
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
