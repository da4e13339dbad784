#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "db/storage/file.hpp"
#include "play/standings.hpp"
#include "records/opening_book.hpp"
#include "tools/matches/entrant.hpp"

namespace moulin::tools {

/// The settings that must not change when a tournament is resumed. The number of rounds may.
struct TournamentTerms {
    Rules rules;
    Position start;
    std::vector<Entrant> entrants;
    std::optional<Duration> move_time;
    Duration engine_time;
    std::optional<std::uint64_t> seed;    ///< If none, the folder's seed is used, or a new one.
    std::vector<OpeningLine> openings{};  ///< If there are any, `start` does not count.

    /// The start position and opening moves of that game.
    [[nodiscard]] OpeningLine line(Pairing pairing) const {
        return openings.empty() ? OpeningLine{start} : openings.at(pairing.opening);
    }
};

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

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// The terms, whose seed is always set.
    [[nodiscard]] const TournamentTerms& terms() const { return terms_; }
    [[nodiscard]] std::filesystem::path record_path(std::size_t index) const;

    /// Loads a game's record; if it has none yet, returns its start and opening.
    [[nodiscard]] Saved load(std::size_t index, Pairing pairing) const;
    /// `earlier` is the record that `load` gave. The mistakes are given once the game is over.
    void save(std::size_t index, Pairing pairing, const Record& earlier, const Match& match,
              std::optional<Mistakes> mistakes = std::nullopt) const;
    /// Writes the standings of these games. A file that holds anything but those of the first few
    /// of them is left alone, with a warning.
    void save_standings(std::span<const FinishedGame> games) const;

private:
    void begin();
    void resume();
    [[nodiscard]] Saved read(const std::filesystem::path& file, Pairing pairing) const;

    std::filesystem::path path_;
    TournamentTerms terms_;
    FolderLock lock_;
};

[[nodiscard]] bool holds_tournament(const std::filesystem::path& folder);

/// Whether it is the terms, the standings or an engine log in the folder of a tournament.
[[nodiscard]] bool is_tournament_file(const std::filesystem::path& file);

}  // namespace moulin::tools
