#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/symmetries.hpp"
#include "records/record.hpp"

namespace moulin {

/// What the side to move is doing: it has stones in hand, or else slides, or may fly.
inline constexpr std::array phase_names{"placing", "moving", "flying"};

struct PlayerSummary {
    std::string name;
    std::uint64_t games = 0;
    std::uint64_t moves = 0;
    std::uint64_t chances = 0;  ///< The moves at which some legal move would have been a mistake.
    std::array<std::uint64_t, phase_names.size()> mistakes_by_phase{};

    [[nodiscard]] std::uint64_t mistakes() const;
    /// The shares of the chances and of all moves that were no mistake; none if there were none.
    [[nodiscard]] std::optional<double> taken() const { return share_well_played(chances); }
    [[nodiscard]] std::optional<double> kept() const { return share_well_played(moves); }
    [[nodiscard]] std::optional<double> share_well_played(std::uint64_t count) const;
};

/// A position in which mistakes were made, with those of its symmetric images.
struct Pitfall {
    struct Played {
        Move move;
        Outcome outcome;  ///< For the side that played it.
        std::uint64_t times;
    };

    /// A ply of a game of a file. Both count from 1.
    struct Place {
        std::string file;
        std::uint64_t game;
        std::size_t ply;
    };

    Position position;  ///< As it stood at the first mistake, with no quiet plies.
    Place first;
    std::uint64_t mistakes = 0;
    Outcome outcome = Outcome::draw;  ///< What was thrown away.
    std::vector<Played> played{};     ///< The commonest first, turned to fit `position`.
    std::vector<Move> best{};         ///< Every move that would have held, best first.
};

/// Adds up the mistakes that `review` finds in any number of games.
class Summary {
public:
    static constexpr std::size_t usual_pitfalls = 10;

    /// The database must outlive it.
    explicit Summary(const Database& database)
        : database_(database), symmetries_(database.rules().board) {}

    /// `file` and `game` say where the record is from. The plies that a tournament prescribed are
    /// no player's. Returns the plies that are mistakes. If this throws, it adds nothing.
    std::vector<std::size_t> add(const Record& record, const std::string& file, std::uint64_t game);

    [[nodiscard]] const Rules& rules() const { return database_.rules(); }
    [[nodiscard]] std::uint64_t games() const { return games_; }
    /// By the share of chances taken, then most chances first, then by name. A side with no name is
    /// called by its colour.
    [[nodiscard]] std::vector<PlayerSummary> players() const;
    /// Those with most mistakes first, then in the order of the games. A mistake that only the move
    /// limit or a repetition made one belongs to no position.
    [[nodiscard]] std::vector<Pitfall> pitfalls(std::size_t count) const;
    [[nodiscard]] std::size_t pitfall_count() const { return pitfalls_.size(); }

private:
    void add_to_pitfall(Position position, const Move& move, Pitfall::Place place);

    const Database& database_;
    Symmetries symmetries_;
    std::uint64_t games_ = 0;
    std::map<std::string, PlayerSummary> players_;
    std::vector<Pitfall> pitfalls_;  ///< In the order of the games, and without their best moves.
    std::unordered_map<PositionClass, std::size_t, PositionClass::Hash> pitfall_numbers_;
};

}  // namespace moulin
