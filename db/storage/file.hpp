#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "db/storage/storage.hpp"

namespace moulin {

/// An open file or folder. Every failure is a DatabaseError that names it and the cause.
class File : public ReadableFile {
public:
    /// `flags` are those of open(2).
    File(std::filesystem::path path, int flags);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() override;

    /// For reading.
    explicit File(std::filesystem::path path);

    [[nodiscard]] const std::filesystem::path& path() const override { return path_; }
    [[nodiscard]] std::uint64_t size() const override;
    /// Unlike a mapping, this raises no signal if the file is cut short.
    void read(std::uint64_t offset, std::span<std::uint8_t> bytes) const override;
    void write(std::uint64_t offset, ByteView bytes);
    void sync();
    /// Takes an exclusive lock that ends with this object or its process; false if it is held.
    [[nodiscard]] bool try_lock();

protected:
    File(int descriptor, std::filesystem::path path)
        : path_(std::move(path)), descriptor_(descriptor) {}

    std::filesystem::path path_;
    int descriptor_;
    bool is_folder_ = false;
};

/// A database in a folder.
class FolderStorage final : public Storage {
public:
    /// A relative path is resolved now, so the process may change its directory later.
    explicit FolderStorage(const std::filesystem::path& folder)
        : name_(folder),
          folder_(folder.empty() ? std::filesystem::current_path()
                                 : std::filesystem::absolute(folder)) {}

    [[nodiscard]] const std::filesystem::path& location() const override { return name_; }
    [[nodiscard]] bool contains(const std::string& file) const override {
        std::error_code error;
        return std::filesystem::exists(folder_ / file, error) || error;
    }
    [[nodiscard]] std::unique_ptr<ReadableFile> open(const std::string& file) const override {
        return std::make_unique<File>(folder_ / file);
    }

private:
    std::filesystem::path name_;  // As it was given.
    std::filesystem::path folder_;
};

/// Where the links of that name lead. Unlike `weakly_canonical`, it also follows a link to a file
/// that does not exist yet.
[[nodiscard]] std::filesystem::path link_target(std::filesystem::path path);

/// A file that appears whole or not at all. It replaces any of that name, or the one that a link of
/// that name leads to, and takes over its permissions.
class AtomicFile : public File {
public:
    /// Added to the name to make that of the draft, which is written first.
    static constexpr std::string_view suffix = ".part";

    explicit AtomicFile(const std::filesystem::path& path);
    /// Removes the draft, unless it was committed.
    ~AtomicFile() override;

    /// Syncs the draft, renames it, then syncs the folder.
    void commit();

protected:
    /// Takes over a draft of another name, which is open. Errors then name `path`.
    AtomicFile(int descriptor, std::filesystem::path draft, const std::filesystem::path& path)
        : File(descriptor, path), draft_(std::move(draft)), target_(link_target(path)) {}

private:
    /// May throw to keep the old file.
    virtual void check_before_rename() const {}

    std::filesystem::path draft_;
    std::filesystem::path target_;
    bool committed_ = false;
};

void write_atomically(const std::filesystem::path& path, std::string_view text);

/// Creates a folder and its parents, so that they survive a power cut.
void create_folder(const std::filesystem::path& folder);

/// Keeps other writers out of a folder, until this object or its process ends.
class FolderLock {
public:
    /// NFS passes a lock to other machines only for a file that is open for writing, so this file
    /// is locked as well as the folder. One that a dead process has left is taken over.
    static constexpr std::string_view file_name = ".lock.part";

    /// Throws DatabaseError at once if the folder is locked.
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    File folder_;
    std::optional<File> file_;  ///< None in a read-only folder.
};

}  // namespace moulin
