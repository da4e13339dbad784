#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "db/storage/storage.hpp"

namespace moulin {

/// An open file or folder. Every failure is a DatabaseError that names it and the cause.
class File final : public ReadableFile {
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
    /// The same for a folder, where its file system can.
    void sync_folder();
    /// Takes an exclusive lock that ends with this object or its process; false if it is held.
    [[nodiscard]] bool try_lock();

private:
    std::filesystem::path path_;
    int descriptor_;
};

/// Where the links of that name lead. Unlike `weakly_canonical`, it also follows a link to a file
/// that does not exist yet.
[[nodiscard]] std::filesystem::path link_target(std::filesystem::path path);

/// A file that appears whole or not at all. It replaces any of that name, or the one that a link of
/// that name leads to, and takes over its permissions.
class AtomicFile {
public:
    /// Added to the name until the file is complete.
    static constexpr std::string_view suffix = ".part";

    explicit AtomicFile(std::filesystem::path path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    /// Removes the part, unless it was committed.
    ~AtomicFile();

    void write(std::uint64_t offset, ByteView bytes) { part_.write(offset, bytes); }
    /// Syncs the data, renames it, then syncs the folder.
    void commit();

private:
    std::filesystem::path path_;
    File part_;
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
