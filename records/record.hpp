#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"
#include "game/situation.hpp"

namespace moulin {

struct Tag {
    std::string name;
    std::string value;
    friend bool operator==(const Tag&, const Tag&) = default;
};

/// Whether a tag of this name gives the start position.
[[nodiscard]] bool is_start_tag(std::string_view name);
/// Whether it gives the start or the result, which a `Record` keeps apart from its tags.
[[nodiscard]] bool is_reserved_tag(std::string_view name);

inline constexpr const char* opening_plies_tag = "OpeningPlies";

/// A way to lose that the board does not show.
enum class Forfeit : std::uint8_t { time, resignation, illegal_move, engine_failure };

/// The tags in which a record says why its game ended.
inline constexpr const char* termination_tag = "Termination";
inline constexpr const char* termination_details_tag = "TerminationDetails";

/// For programs: the enumerator's name.
[[nodiscard]] std::string_view to_string(Forfeit forfeit);

/// By that name, or by PGN's, such as "time forfeit".
[[nodiscard]] std::optional<Forfeit> find_forfeit(std::string_view name);

/// Such as "White wins: Black resigned", with no full stop. A detail follows in brackets.
[[nodiscard]] std::string describe(Forfeit forfeit, Color loser, std::string_view detail);

/// Moves that follow one another: those of a game, or of a variation.
struct MoveSequence {
    /// It is nested so that its variations, which are sequences again, may have a default.
    struct Ply {
        Move move;
        std::string mark{};     ///< Such as "!" or "??".
        std::string comment{};  ///< What follows the move.
        /// Each is played instead of this move, from the position before it.
        std::vector<MoveSequence> variations{};
        bool operator==(const Ply& other) const;
    };

    std::string comment;  ///< What comes before the first move.
    std::vector<Ply> moves;
    std::optional<Ply> pending;  ///< A last mill that still lacks its capture.

    [[nodiscard]] std::optional<Move> pending_move() const {
        return pending ? std::optional(pending->move) : std::nullopt;
    }
    /// Adds to the comment on the last move, or to `comment` if there is no move yet.
    void add_comment(std::string_view text);
    friend bool operator==(const MoveSequence&, const MoveSequence&) = default;
};

using RecordedMove = MoveSequence::Ply;

/// One game as it is written down.
struct Record : MoveSequence {
    /// In their order. The start and the result are kept below, not as tags.
    std::vector<Tag> tags;
    Setup start;
    std::string result = "*";  ///< As claimed: "1-0", "0-1", "1/2-1/2" or "*".

    /// The value of the first tag of that name, in either case.
    [[nodiscard]] std::optional<std::string_view> tag(std::string_view name) const;
    /// Changes that tag, or adds it at the end.
    void set_tag(std::string_view name, std::string_view value);
    void remove_tag(std::string_view name);

    /// The name in that side's tag; none if it is missing, blank or "?".
    [[nodiscard]] std::optional<std::string> player(Color color) const;
    /// How many of the first plies the players were told to play, by `opening_plies_tag`.
    [[nodiscard]] std::size_t prescribed_plies() const;

    /// The number of the move in which a ply falls, counting plies from 0 and moves from 1.
    [[nodiscard]] int move_number(std::size_t ply) const;
    /// Who plays that ply.
    [[nodiscard]] Color side(std::size_t ply) const;
    /// As it is written before that ply: "3." for White, and "3..." for Black.
    [[nodiscard]] std::string written_number(std::size_t ply) const;

    /// The forfeit that the tags give as the end of the game, if they give one.
    [[nodiscard]] std::optional<Forfeit> forfeit() const;
    /// Who lost by it: the side that the result names, or else the side to move.
    [[nodiscard]] Color forfeiting_side() const;
    /// For a game whose moves are no longer the players': drops the result and its tags.
    void forget_result();

    friend bool operator==(const Record&, const Record&) = default;
};

/// The record of a game, with its result if it is over, and tags that state its rules.
[[nodiscard]] Record record_of(const Game& game, const std::optional<Move>& pending = {});

/// Takes back moves until so many plies are left of a game that began at `start`.
void rewind(Situation& situation, const Setup& start, std::size_t plies);

/// The game at the end of the record. Throws InputError if a move is not legal.
[[nodiscard]] Situation replay(const Rules& rules, const Record& record);

/// Tags and numbered moves in the manner of PGN, then a blank line, so that records can be joined.
/// It reads back whatever the tags and comments hold, though each becomes one printable line.
[[nodiscard]] std::string to_string(const Board& board, const Record& record);

/// A variation on that ply of the record, in round brackets and on one line.
[[nodiscard]] std::string variation_text(const Board& board, const Record& record,
                                         const MoveSequence& variation, std::size_t ply);

}  // namespace moulin
