#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "db/storage/file.hpp"
#include "play/standings.hpp"
#include "tools/matches/tournament_terms.hpp"

namespace moulin::tools {

/// Where a tournament is kept: its terms, a record for each game, and the standings. The records
/// are the only account of what has been played, so there is no second file to fall out of step.
///
/// Games are numbered from 0 here. Failures are DatabaseErrors.
class TournamentFolder {
public:
    /// A game as loaded from its record, finished or not.
    struct Saved {
        Record record;
        Game game;
        std::optional<FinishedGame> finished;
    };

    /// Makes the folder and locks it. Throws InputError if it holds something else.
    TournamentFolder(std::filesystem::path path, TournamentTerms terms);

    /// The terms, whose seed is always set.
    [[nodiscard]] const TournamentTerms& terms() const { return terms_; }

    /// Loads a game's record; if it has none yet, returns its start and opening.
    [[nodiscard]] Saved load(std::size_t index, Pairing pairing) const;
    /// `earlier` is the record that `load` gave. Once the game is over, this counts its mistakes in
    /// the database, and returns how it went.
    std::optional<FinishedGame> save(std::size_t index, Pairing pairing, const Record& earlier,
                                     const Match& match, const Database& database) const;
    /// The standings, the match and the list of these games, as `tournament --json` prints them.
    [[nodiscard]] api::Json results(std::span<const FinishedGame> games) const;
    /// Writes the standings of these games. A file that holds anything but those of the first few
    /// of them is left alone, with a warning.
    void save_standings(std::span<const FinishedGame> games) const;

private:
    void begin();
    void resume();
    [[nodiscard]] std::filesystem::path record_path(std::size_t index) const;
    [[nodiscard]] Saved read(const std::filesystem::path& file, Pairing pairing) const;

    std::filesystem::path path_;
    TournamentTerms terms_;
    FolderLock lock_;
};

[[nodiscard]] bool holds_tournament(const std::filesystem::path& folder);

/// Whether it is the terms, the standings or an engine log in the folder of a tournament.
[[nodiscard]] bool is_tournament_file(const std::filesystem::path& file);

}  // namespace moulin::tools
