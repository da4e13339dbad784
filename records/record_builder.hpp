#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "records/move_numbers.hpp"
#include "records/record_reader.hpp"

namespace moulin {

/// A start position, a move, or a note on a move, as it was written.
struct WrittenStep : Token {
    std::uint64_t line;
    std::string number{};  ///< What stood before a move, such as "3." or "3...".
};

/// A `position` command, and where its start, its moves and what follows begin among the steps.
struct PositionCommand {
    std::uint64_t line;
    std::size_t start;
    std::size_t moves = 0;
    std::size_t end = 0;
    std::optional<Setup> reached{};
};

/// Plays a game's steps, and checks each side and number that they state. It keeps the first fault
/// and plays nothing after it, since the reader must still find where the game ends.
class RecordBuilder {
public:
    RecordBuilder(const Rules& rules, Notation notation, std::span<const WrittenStep> steps = {});

    /// What stood in round brackets becomes a variation if it is a legal one, and else a comment.
    void add(WrittenStep written);
    /// Plays the move or capture that leads to that position, if there is one.
    [[nodiscard]] bool advance_to(std::string_view position);
    /// Whether the first moves among the tokens could be played next, whatever side they
    /// state. The game stays as it is.
    [[nodiscard]] bool could_play(std::span<const Token> tokens, int most);
    /// Begins again, with those steps.
    void restart(std::span<const WrittenStep> steps) { *this = {rules(), notation_, steps}; }
    /// The list below the command may be the whole game, repeat the command's moves, or go on from
    /// them. Plays the way that fits. Returns false if the list is a legal game that never comes to
    /// the command's position.
    [[nodiscard]] bool choose_reading(const PositionCommand& command);

    [[nodiscard]] const Rules& rules() const { return situation_.game.rules(); }
    /// All that were added, also after a fault.
    [[nodiscard]] const std::vector<WrittenStep>& steps() const { return steps_; }
    [[nodiscard]] Color to_move() const { return situation_.game.position().to_move; }
    [[nodiscard]] const Situation& situation() const { return situation_; }
    [[nodiscard]] const std::optional<InputError>& fault() const { return fault_; }

    /// The start and the moves. No step may be added after it.
    [[nodiscard]] Record take_record();
    /// Names the likely cause of the game's fault, and drops the plies before it if they cannot be
    /// trusted. A game with no fault gets a warning if it may be in another notation.
    void explain(ReadGame& game, std::vector<InputError>& warnings) const;

private:
    /// Whether the stones and hands have stood so, with that side to act.
    [[nodiscard]] bool has_reached(const Setup& setup) const;
    [[nodiscard]] InputError with_fitting_variants(const InputError& fault) const;
    void set_start(const Setup& start, std::optional<Color> first);
    void add_move(Token move, const std::string& number);
    void play(MoveSequence& line, const Move& move);
    void add_note(MoveSequence& line, const Token& note);
    void add_bracketed(MoveSequence& line, std::string_view text);
    [[nodiscard]] std::optional<MoveSequence> read_variation(std::string_view text, Move replaced);
    void close(MoveSequence& line) const;
    /// Whether the line's last move is a mill that waits for its capture.
    [[nodiscard]] bool owes(const MoveSequence& line) const {
        return situation_.pending && !line.moves.empty();
    }
    [[nodiscard]] std::size_t plies() const { return situation_.game.moves().size(); }

    std::vector<WrittenStep> steps_;
    Record record_;
    Situation situation_;
    Notation notation_;
    MoveNumbers numbers_{Color::white};
    std::optional<InputError> fault_;
    bool names_points_ = false;
};

/// The error or warning with the line before its text and among its arguments, unless it has one.
[[nodiscard]] InputError at_line(const InputError& error, std::uint64_t line);

}  // namespace moulin
