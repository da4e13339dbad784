#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "game/game.hpp"

// Other programs make a capture a separate action, so their text may stop between a mill and its
// capture. That is held as the position before the turn and a pending move, which lacks a capture.
// Code for whole turns handles it by keeping only the turns that complete that move.

namespace moulin {

/// A position, with the pending move if a mill has been closed and its capture is still owed.
struct Setup {
    Position position;            ///< Before the turn, even if that has begun.
    std::optional<Move> pending;  ///< Has closed a mill, and still lacks a victim.
    int owed = 0;                 ///< How many stones the pending move has still to take.

    /// Whether a move of `position` agrees with the pending one; any does if there is none.
    [[nodiscard]] constexpr bool allows(const Move& move) const {
        return !pending || (move.from == pending->from && move.to == pending->to &&
                            move.victims().contains(pending->victims()));
    }

    /// The board as a player sees it: a pending move is already made, and its side still to act.
    [[nodiscard]] constexpr Position standing() const {
        return pending ? with_other_to_move(after(position, *pending)) : position;
    }

    friend constexpr bool operator==(const Setup&, const Setup&) = default;
};

/// The stones that the pending move may take next; none if no move is pending.
[[nodiscard]] inline PointSet capturable(const Rules& rules, const Setup& setup) {
    return setup.pending ? capturable(rules, setup.position, *setup.pending) : PointSet();
}

/// The whole turns of a game that begin with the pending move, or all if there is none.
[[nodiscard]] std::vector<Move> open_turns(const Game& game, const std::optional<Move>& pending);

/// A game that may have stopped between a mill and its capture.
struct Situation {
    Game game;                    ///< The whole turns so far.
    std::optional<Move> pending;  ///< Has closed a mill, and still lacks a victim.

    explicit Situation(Game whole_turns) : game(std::move(whole_turns)) {}
    Situation(const Rules& rules, const Setup& start)
        : game(rules, start.position), pending(start.pending) {}

    [[nodiscard]] Setup setup() const;
    /// The legal whole turns; if a move is pending, only those that complete it.
    [[nodiscard]] std::vector<Move> legal_moves() const { return open_turns(game, pending); }

    /// Plays one of those, or a move that lacks only victims, which becomes the pending one.
    /// Throws InputError.
    void play(const Move& move);
};

/// The setup in which the side to move of `standing` has just closed a mill, and must capture
/// `owed` stones. Throws InputError.
///
/// The board does not show which move closed the mill. The pending move is one that could have:
/// the captures and their values are the same for all of them. If the side has a ban, it is the
/// shuttle that brought the ban.
[[nodiscard]] Setup before_the_mill(const Rules& rules, const Position& standing, int owed = 1);

}  // namespace moulin
