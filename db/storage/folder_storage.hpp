#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "db/storage/file.hpp"

namespace moulin {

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

}  // namespace moulin
