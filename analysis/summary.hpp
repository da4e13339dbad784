#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/symmetries.hpp"
#include "records/record.hpp"

namespace moulin {

/// What the side to move is doing: it has stones in hand, or else slides, or may fly.
enum class Phase : std::uint8_t { placing, moving, flying };

inline constexpr std::array all_phases{Phase::placing, Phase::moving, Phase::flying};

[[nodiscard]] std::string_view to_string(Phase phase);

struct PlayerSummary {
    std::string name;
    std::uint64_t games = 0;
    std::uint64_t moves = 0;
    std::array<std::uint64_t, all_phases.size()> mistakes_by_phase{};

    [[nodiscard]] std::uint64_t mistakes_in(Phase phase) const {
        return mistakes_by_phase[static_cast<std::size_t>(phase)];
    }
    [[nodiscard]] std::uint64_t mistakes() const;
    /// The share of the moves that kept the value; none if there was no move.
    [[nodiscard]] std::optional<double> kept() const;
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
    [[nodiscard]] std::uint64_t games() const { return games_.size(); }
    /// Those with most games first, then by name. A side with no name is called by its colour.
    [[nodiscard]] std::vector<PlayerSummary> players() const;
    /// Those with most mistakes first, then in the order of the games. A mistake that only the move
    /// limit or a repetition made one belongs to no position.
    [[nodiscard]] std::vector<Pitfall> pitfalls(std::size_t count) const;
    [[nodiscard]] std::size_t pitfall_count() const { return errors_.size(); }

private:
    struct Errors {
        Position position;
        std::size_t game;  ///< Its place in `games_`.
        std::size_t ply;
        std::uint64_t count = 0;
        std::vector<std::pair<PositionClass, std::uint64_t>> by_next_class{};
    };

    void add_error(Position position, const Move& move, std::size_t ply);
    [[nodiscard]] Pitfall pitfall(const Errors& errors) const;

    const Database& database_;
    Symmetries symmetries_;
    std::vector<std::pair<std::string, std::uint64_t>> games_;  ///< The file and number of each.
    std::map<std::string, PlayerSummary> players_;
    std::unordered_map<PositionClass, Errors, PositionClass::Hash> errors_;
};

}  // namespace moulin
