#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "records/game_collector.hpp"

// A dialect is one way to lay games out in text. Its reader turns lines into tags, moves and words
// by their looks alone: it knows no rules, and does not say where a game ends unless its syntax
// does.

namespace moulin {

/// Hands each line of a text to the first dialect that recognises it.
class RecordText {
public:
    /// A reader returns false, and adds nothing to `games`, if the line is not in its dialect.
    using Reader = bool (*)(RecordText& text, std::string_view line);

    RecordText(const Rules& rules, ByteSource source, Notation named, bool book = false)
        : games(rules, named),
          notation(named),
          is_book(book),
          lines_(std::move(source), RecordReader::max_line_bytes) {}

    /// Returns false at the end. Throws InputError if a limit is passed.
    bool read_line();

    /// For readers: the next line that is not blank, without taking it; empty at the end.
    [[nodiscard]] std::string_view peek();
    /// Takes the line that `peek` shows. The view is valid until the next is taken.
    std::string_view take_peeked();
    [[nodiscard]] Tokens scan(std::string_view text) const { return moulin::scan(text, notation); }
    /// The token for a number in a column or field, where people also count from 0.
    [[nodiscard]] Token move_number(int number);

    GameCollector games;
    Notation notation;
    bool is_book;                   ///< Each row of a table with the column `moves` is a game.
    std::uint64_t line_number = 0;  ///< Of the line last taken or refused.
    std::size_t bytes = 0;          ///< Those read since the last game was handed over.
    std::string line_above;         ///< The last line before the present one that is not blank.
    Reader previous = nullptr;      ///< That line's.
    /// Reads the rows below the last heading, if a table has begun.
    std::function<bool(RecordText&, std::string_view)> read_row;
    std::string json_start;  ///< The position that the last JSON value gives, if it has no moves.

private:
    /// Fills `peeked_`, unless the next line is blank. Returns false at the end.
    bool fetch_line();

    LineReader lines_;
    std::string_view unread_;  ///< What is left of the last of `lines_`.
    std::string line_;
    std::string peeked_;
    int last_number_ = 0;
    bool counts_from_zero_ = false;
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

/// A row of a table and an object of JSON are both values with names, and the names mean the same.
/// Each name is as `letters_and_digits` gives it.
using Fields = std::vector<Tag>;

/// Of the first of these fields that is not empty.
[[nodiscard]] std::string_view value_of(const Fields& fields, Spellings names);

/// The ply that the fields spell out or give by its points, or else White's ply and then Black's.
[[nodiscard]] Tokens moves_in(const Fields& fields, Notation notation);

/// The tags of a game: its names, result, start and rules.
class GameTags {
public:
    /// Each field replaces what earlier calls, for the objects around it, said of the same thing.
    void add(const Fields& fields);
    /// Empty if none is given.
    [[nodiscard]] std::string_view start() const { return value_of(tags_, {"Position"}); }
    /// Adds the game that has these tags and moves.
    void add_game_to(GameCollector& games, Tokens moves) const;

private:
    std::vector<Tag> tags_;
    int start_rank_ = 1;
    bool black_begins_ = false;
    bool is_blacks_turn_ = false;  ///< At the start or at the end.
    std::string stones_;           ///< A line for each, of a board that may be the first or last.
};

}  // namespace moulin
