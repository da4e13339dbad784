#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "game/moves.hpp"
#include "game/position.hpp"
#include "game/rules.hpp"

namespace moulin {

/// A position with the moves that led to it, which the rule of repetition needs.
class Game {
public:
    explicit Game(const Rules& rules) : Game(rules, start_position(rules)) {}
    Game(Rules rules, const Position& start);

    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] const Position& position() const { return positions_.back(); }
    /// The start, then the position after each move.
    [[nodiscard]] const std::vector<Position>& positions() const { return positions_; }
    [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }

    /// How the game has ended, if it has. Blocking the opponent wins even on the limit's last ply.
    [[nodiscard]] std::optional<Ending> ending() const;
    /// Empty once the game is over.
    [[nodiscard]] std::vector<Move> legal_moves() const;
    /// How often these stones have stood with this side to move.
    [[nodiscard]] int occurrences(const Position& position) const;
    /// The positions that have stood twice and could still come back. If there is none, history
    /// changes no value, for a winner never needs to pass through a position more than once.
    [[nodiscard]] std::span<const Position> repeated() const {
        return std::span(repeated_).subspan(first_repeated_.back());
    }

    /// Throws InputError if the move is not legal, or the game is over.
    void play(const Move& move);
    /// Takes back the last move, if there is one.
    void undo();

private:
    /// A position without its count of quiet plies and its bans.
    using Key = std::tuple<std::uint32_t, std::uint32_t, int, int, Color>;
    [[nodiscard]] static Key key_of(const Position& position);
    void enter(const Position& position);

    Rules rules_;
    std::vector<Position> positions_;
    std::vector<Move> moves_;
    std::map<Key, int> occurrences_;
    std::vector<Position> repeated_;           // Each as it stood for the second time.
    std::vector<std::size_t> first_repeated_;  // For each position, the first that can come back.
};

}  // namespace moulin
