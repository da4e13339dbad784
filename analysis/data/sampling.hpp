#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/evaluation.hpp"
#include "analysis/game_source.hpp"
#include "analysis/random.hpp"

namespace moulin {

inline constexpr std::array all_outcomes{Outcome::win, Outcome::draw, Outcome::loss};

/// The default limit, in bytes, on the memory for exporting or searching a whole sector.
inline constexpr std::uint64_t default_sector_memory = std::uint64_t{1} << 30;

/// Any board of the sector, each as likely as any other, with White to move.
[[nodiscard]] Position random_position(const Board& board, Sector sector, Random& random);

/// Throws InputError if the game has no such sector.
void require_sector(const Database& database, Sector sector);

[[nodiscard]] std::vector<Sector> solved_sectors(const Database& database);

/// The sectors asked for, in order and each once, or all that are solved if none is. Throws
/// InputError for one that the game does not have, and DatabaseError if none is solved.
[[nodiscard]] std::vector<Sector> select_sectors(const Database& database,
                                                 std::vector<Sector> wanted = {});

struct SampleOptions {
    std::uint64_t count = 100;
    std::uint64_t seed = 0;
    std::vector<Sector> sectors;     ///< None means all that are solved.
    std::optional<Outcome> outcome;  ///< Only positions of this value.
    bool balance_sectors = false;    ///< Each sector equally often, instead of each board.
    bool distinct = false;           ///< No symmetry class twice.
    bool all_boards = false;         ///< Also those that `is_proved_impossible`.
    bool needs_values = true;        ///< If not, `take` may be given draws in their place.
    /// If set, positions come from these games instead of the sectors' boards. They keep their
    /// colours and lose their quiet plies, and those with a ban are left out.
    GameSource games{};

    /// Throws InputError if the count is too large for a sample that must be held in memory,
    /// because it has that `feature`.
    void require_room(std::string_view feature) const;
};

/// Draws unfinished positions, and hands each to `take`. A larger count extends the same sequence.
/// Throws InputError if there are too few such positions, or they are too rare to find.
void sample(const Database& database, const SampleOptions& options,
            const std::function<void(const Position&, const Evaluation&)>& take);

}  // namespace moulin
