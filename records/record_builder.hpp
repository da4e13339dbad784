#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "game/error.hpp"
#include "game/notation/move_text.hpp"
#include "records/record.hpp"

namespace moulin {

/// Puts one record together from its parts, playing each move. The calls that add throw InputError.
class RecordBuilder {
public:
    RecordBuilder(const Rules& rules, Notation notation);

    void add_tag(const Tag& tag);
    void set_start(const Setup& start);
    /// `number` is the move number that was written before the move, such as "3." or "3...".
    void add_move(const Token& move, std::string_view number);
    /// A mark, a comment, or what stood in round brackets. That becomes a variation if it is a
    /// legal one, and else a comment.
    void add_note(const Token& note);
    /// Plays the move or capture that leads to that board, if there is one.
    [[nodiscard]] bool advance_to(const Setup& next);
    void set_result(const std::string& result);

    [[nodiscard]] const Situation& situation() const { return situation_; }
    /// The error with the ply that comes next, such as "move 3 of Black", in its text and
    /// arguments.
    [[nodiscard]] InputError at_next_ply(const InputError& error, const std::string& line) const;

    [[nodiscard]] Record finish() &&;

private:
    /// The main line or a variation, while it is read.
    struct OpenLine {
        MoveSequence played;
        /// A mill that this line has closed, and the notes on it, until its capture comes.
        std::optional<RecordedMove> owing;
    };

    void play(OpenLine& line, const Move& move);
    void add_note(OpenLine& line, const Token& note);
    void add_bracketed(OpenLine& line, std::string_view text);
    [[nodiscard]] std::optional<MoveSequence> read_variation(std::string_view text,
                                                             const Move& replaced);
    [[nodiscard]] MoveSequence close(OpenLine line) const;
    void check_number(std::string_view number);
    [[nodiscard]] bool fits_next_ply(std::string_view number) const;
    [[nodiscard]] std::size_t plies() const { return situation_.game.moves().size(); }

    Record record_;  ///< All but its moves, which are in `main_`.
    OpenLine main_;
    Situation situation_;
    Notation notation_;
    bool numbers_are_reliable_ = true;
    bool numbers_rows_ = false;
    bool numbers_count_plies_ = false;
    bool names_points_ = false;
};

/// Takes back moves until so many plies are left of a game that began at `start`.
void rewind(Situation& situation, const Setup& start, std::size_t plies);

/// A turn with just those of its victims that are off the board of a setup that owes a capture.
[[nodiscard]] Move as_far_as(const Move& turn, const Setup& setup);

/// Whether the stones, the hands and whose turn it is are the same, whatever the quiet plies.
[[nodiscard]] bool stand_alike(const Setup& one, const Setup& other);

}  // namespace moulin
