#include "records/opening_book.hpp"

#include <fmt/format.h>

#include <optional>
#include <string>

#include "records/dialects/dialects.hpp"

namespace moulin {
namespace {

/// Calls visit(line) for those that are not blank, and names the line in an error.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = trim(take_line(text));
        try {
            if (!line.empty()) visit(line);
        } catch (const InputError& error) {
            throw error.at(fmt::format("line {}", number));
        }
    }
}

/// Whether a book is a table or records, and not a text that has an opening on each line.
bool holds_records(std::string_view text) {
    bool has_records = false;
    bool has_bare_line = false;
    for_each_line(text, [&](std::string_view line) {
        if (line.starts_with(readable_tree_heading)) {
            throw InputError("this tree is for reading; print it with --tsv or --record instead");
        }
        if (has_records) return;
        const bool is_table = heads_table_of_games(line);
        if (line.starts_with('#') && !is_table) return;
        const Tokens tokens = scan(line, Notation::automatic);
        has_records = is_table || line == "{" || begins_with_any(line, {"[", "{\""}) ||
                      tokens.any(&Token::is_move_number);
        // As a record, the lines above would run together into one opening.
        if (has_records && has_bare_line) {
            throw InputError(is_table ? "moves stand above the table's heading; put them in a row"
                                      : "number the moves of every line, or of none");
        }
        has_bare_line = has_bare_line || tokens.begin_with_move();
    });
    return has_records;
}

/// The sequence itself, then its variations from the last ply back: the order of a tree.
void add_lines(std::vector<OpeningLine>& book, OpeningLine line, const MoveSequence& sequence) {
    if (sequence.pending)
        throw InputError("a line stops between a mill and its capture; add the capture");
    if (book.size() == max_opening_lines)
        throw InputError(fmt::format("there are over {} openings", max_opening_lines));
    for (const RecordedMove& recorded : sequence.moves) line.moves.push_back(recorded.move);
    book.push_back(line);
    for (std::size_t ply = sequence.moves.size(); ply-- > 0;) {
        line.moves.pop_back();
        for (const MoveSequence& variation : sequence.moves[ply].variations)
            add_lines(book, line, variation);
    }
}

void add_records(std::vector<OpeningLine>& book, const Rules& rules, std::string_view text) {
    RecordReader reader(rules, bytes_of(text), Notation::automatic, /*is_book=*/true);
    while (true) {
        const std::optional<Record> record = reader.next();
        if (!reader.warnings().empty()) throw InputError(reader.warnings().front());
        if (!record) break;
        try {
            add_lines(book, {record->start.position}, *record);
        } catch (const InputError& error) {
            throw error.at(fmt::format("game {}", reader.game_number()));
        }
    }
    if (reader.game_number() == 0) throw reader.no_game();
}

void add_plain_line(std::vector<OpeningLine>& book, const Rules& rules, std::string_view line) {
    // A table of one column has a heading too.
    if (line.starts_with('#') || to_lower(unquoted(line)) == "moves") return;
    try {
        add_records(book, rules, unquoted(line));
    } catch (const InputError& error) {
        // The reader took the line for a whole file, and has numbered it so.
        std::string_view cause = error.what();
        take_prefix(cause, {"game 1, line 1, ", "game 1, line 1: ", "line 1: ", "game 1: "});
        throw InputError(std::string(cause), error.code(), error.arguments());
    }
}

}  // namespace

Game OpeningLine::game(const Rules& rules) const {
    Game played(rules, start);
    for (const Move& move : moves) played.play(move);
    return played;
}

std::vector<OpeningLine> read_opening_book(const Rules& rules, std::string_view text) {
    std::vector<OpeningLine> book;
    if (holds_records(text)) {
        add_records(book, rules, text);
    } else {
        for_each_line(text, [&](std::string_view line) { add_plain_line(book, rules, line); });
    }
    if (book.empty()) throw InputError("it holds no opening");
    return book;
}

}  // namespace moulin
