#pragma once

#include <filesystem>
#include <string>

#include "tools/terminal/output_file.hpp"

namespace moulin::tools {

/// A file's bytes as they are, not decoded; empty if there is no such file.
[[nodiscard]] std::string bytes_in(const std::filesystem::path& path);

/// The file in which `play` keeps the record of a game as it goes. It throws as OutputFile does.
class SavedGame {
public:
    /// Writes the record.
    SavedGame(std::filesystem::path path, const std::string& record, IfExists if_exists);
    /// For a file that holds this record already, perhaps in another notation. It stays as it is
    /// until the record changes.
    SavedGame(std::filesystem::path path, std::string record);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Throws DatabaseError, and writes nothing, if something else has changed the file.
    void update(const std::string& record);

private:
    std::filesystem::path path_;
    std::string record_;
    std::string bytes_;  ///< What the file should hold.
};

}  // namespace moulin::tools
