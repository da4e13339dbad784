#pragma once

#include <filesystem>
#include <optional>

#include "api/json/games_json.hpp"
#include "db/storage/file.hpp"

namespace moulin::tools {

/// Where a tournament is kept: its terms, a record for each game, and the standings. The records
/// are the only account of what has been played, so there is no second file to fall out of step.
///
/// Games are numbered from 0 here. Failures are DatabaseErrors.
class TournamentFolder {
public:
    /// Makes the folder and locks it. Throws InputError if it holds something else than a
    /// tournament of these terms. A `seed` that is null stands for the folder's, or a new one.
    TournamentFolder(std::filesystem::path path, Json terms);

    [[nodiscard]] std::uint64_t seed() const { return terms_.at("seed"); }
    [[nodiscard]] std::filesystem::path record_path(std::size_t index) const;

    /// Takes a match from the end of its opening to the end of its record, if it has one. Both
    /// calls return the mistakes of a game that is over, which `save` counts in the database.
    [[nodiscard]] std::optional<Mistakes> load(std::size_t index, Match& match) const;
    [[nodiscard]] std::optional<Mistakes> save(std::size_t index, const Match& match,
                                               std::size_t opening_plies,
                                               const Database& database) const;
    /// A file that holds anything but the standings of the first few of these games is left alone,
    /// with a warning.
    void save_standings(std::span<const std::string> names,
                        std::span<const FinishedGame> games) const;

private:
    void begin();
    void resume();

    std::filesystem::path path_;
    Json terms_;
    FolderLock lock_;
};

[[nodiscard]] bool holds_tournament(const std::filesystem::path& folder);

/// Whether it is the terms, the standings or an engine log in the folder of a tournament.
[[nodiscard]] bool is_tournament_file(const std::filesystem::path& file);

}  // namespace moulin::tools
