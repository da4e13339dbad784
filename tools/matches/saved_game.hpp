#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace moulin::tools {

/// A file's bytes as they are, not decoded; empty if there is no such file.
[[nodiscard]] std::string bytes_in(const std::filesystem::path& path);

/// Whether to rewrite a record that holds `saved` plies, now that its game has `plies`. A record is
/// written whole, so to do that after every move of a very long script would take quadratic time.
[[nodiscard]] constexpr bool save_is_due(std::size_t plies, std::size_t saved, bool someone_types) {
    constexpr std::size_t long_game = 500;
    return someone_types || plies <= long_game || plies <= saved || plies - saved > saved / 20;
}

/// The file in which `play` keeps the record of a game as it goes. It throws as OutputFile does.
class SavedGame {
public:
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
