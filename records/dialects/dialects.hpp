#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation/move_scanner.hpp"
#include "game/text.hpp"
#include "records/record.hpp"

// A dialect is one way to lay games out in text. Its reader turns lines into pieces by their looks
// alone: it knows no rules, and does not say where a game ends unless its syntax does.

namespace moulin {

struct Piece {
    enum class Kind : std::uint8_t {
        blank,
        new_game,
        tag,       ///< `name` and `text`.
        option,    ///< The same for a line that states a rule, as Sanmill's options do.
        position,  ///< `text`, in any notation, and perhaps a note in `tokens`.
        command,   ///< The same, or empty for the start, and the moves from it.
        moves,     ///< `tokens`, and in `name` any title that stood before them.
        words,     ///< `text` and its `tokens`, of which some are words.
        warning,
    };

    Kind kind;
    std::string name{};
    std::string text{};
    std::vector<Token> tokens{};
    std::optional<InputError> report{};  ///< The warning, or a fault of syntax after the rest.
    std::uint64_t line = 0;
};

/// Hands each line of a text to the first dialect that recognises it, and collects the pieces.
class RecordText {
public:
    /// A reader returns false, and adds nothing, if the line is not in its dialect.
    using Reader = bool (*)(RecordText& text, std::string_view line);

    RecordText(ByteSource source, Notation named);

    /// None at the end. Throws InputError if a limit is passed.
    [[nodiscard]] std::optional<Piece> next();

    /// Starts the count of one record's bytes anew.
    void begin_record() { bytes_ = 0; }
    /// Of the line last taken or refused.
    [[nodiscard]] std::uint64_t line_number() const { return line_number_; }

    /// For readers. A piece with no line gets the present one.
    void add(Piece piece);
    void add_moves(std::vector<Token> moves, std::uint64_t line);
    void warn(const InputError& warning, std::uint64_t line);
    /// Adds a fault of the game that is being read, or one that stands for a whole game.
    void fail(const InputError& fault, std::uint64_t line, bool is_whole_game);
    /// Warns that a move of the present line is not played.
    void warn_of_comment(std::string_view move);
    /// Adds a whole game, which begins in that line.
    void add_game(const std::vector<Tag>& tags, std::vector<Token> moves, std::uint64_t line);
    /// The next line that is not blank, without taking it; empty at the end.
    [[nodiscard]] std::string_view peek();
    /// Takes the line that `peek` shows.
    std::string take_peeked();

    Notation notation;
    bool is_book = false;      ///< Each row of a table with the column `moves` is a game.
    bool after_tags = false;   ///< The game so far has tags and no moves.
    bool has_moves = false;    ///< The game so far has moves.
    bool is_at_start = false;  ///< It has neither moves nor a position.
    std::string line_above;    ///< The last line before the present one that is not blank.
    Reader previous = nullptr;
    /// Reads the rows below the last heading, if a table has begun.
    std::function<bool(RecordText&, std::string_view)> read_row;

private:
    /// Fills `peeked_`, unless the next line is blank. Returns false at the end.
    bool read_line();

    LineReader lines_;
    std::string_view unread_;  ///< What is left of the last of `lines_`.
    std::string line_;
    std::string peeked_;
    std::deque<Piece> pieces_;
    std::uint64_t line_number_ = 0;
    std::size_t bytes_ = 0;
};

bool read_tags(RecordText& text, std::string_view line);
bool read_json(RecordText& text, std::string_view line);
bool read_table(RecordText& text, std::string_view line);
bool read_position(RecordText& text, std::string_view line);
bool read_option(RecordText& text, std::string_view line);
bool read_page_footer(RecordText& text, std::string_view line);
/// Tags, moves and words in the manner of PGN. It takes any line.
bool read_pgn(RecordText& text, std::string_view line);

/// By its shape and not its letters, so that a slip is reported instead of passing for words.
[[nodiscard]] bool looks_like_position(std::string_view line);

/// A position without the note that may follow it.
[[nodiscard]] std::string_view without_note(std::string_view position);

/// Whether a line is the heading of a table that has the column `moves`.
[[nodiscard]] bool heads_table_of_games(std::string_view line);

/// Throws InputError if a record has more than its limit of something.
void require_at_most(std::size_t count, std::size_t limit, std::string_view unit);

}  // namespace moulin
