#include "records/opening_book.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "game/text.hpp"
#include "records/dialects/dialects.hpp"
#include "records/record_reader.hpp"

namespace moulin {
namespace {

/// Calls visit(line) for those that are not blank, and names the line in an error.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = take_line(text);
        try {
            if (!trim(line).empty()) visit(line);
        } catch (const InputError& error) {
            throw error.at(fmt::format("line {}", number));
        }
    }
}

bool is_comment_line(std::string_view line) {
    return trim_front(line).starts_with('#');
}

/// Whether a book is a table or records, and not a text that has an opening on each line.
bool holds_records(std::string_view text) {
    bool has_records = false;
    bool has_bare_line = false;
    for_each_line(text, [&](std::string_view line) {
        line = trim(line);
        if (line.starts_with(readable_tree_heading)) {
            throw InputError("this tree is for reading; print it with --tsv or --record instead");
        }
        if (has_records || (is_comment_line(line) && !heads_table_of_games(line))) return;
        const std::vector<Token> tokens = scan(line, Notation::automatic);
        const bool is_table = heads_table_of_games(line);
        has_records = is_table || line.starts_with('[') || line == "{" || line.starts_with("{\"") ||
                      std::ranges::count(tokens, Token::Kind::move_number, &Token::kind) > 0;
        // As a record, the lines above would run together into one opening.
        if (has_records && has_bare_line) {
            throw InputError(is_table ? "moves stand above the table's heading; put them in a row"
                                      : "number the moves of every line, or of none");
        }
        has_bare_line = has_bare_line || (!tokens.empty() && tokens.front().names_points());
    });
    return has_records;
}

class BookReader {
public:
    explicit BookReader(const Rules& rules) : rules_(rules) {}

    std::vector<OpeningLine> read(std::string_view text) && {
        if (holds_records(text)) {
            add_records(text);
        } else {
            for_each_line(text, [&](std::string_view line) {
                // A table of one column has a heading too.
                if (!is_comment_line(line) && to_lower(unquoted(line)) != "moves")
                    add_plain_line(unquoted(line));
            });
        }
        if (lines_.empty()) throw InputError("it holds no opening");
        return std::move(lines_);
    }

private:
    void add_plain_line(std::string_view line) {
        try {
            add_records(line);
        } catch (const InputError& error) {
            // The reader took the line for a whole file, and has numbered it so.
            std::string_view cause = error.what();
            take_prefix(cause, {"game 1, line 1, ", "game 1, line 1: ", "line 1: ", "game 1: "});
            throw InputError(std::string(cause), error.code(), error.arguments());
        }
    }

    void add_records(std::string_view text) {
        RecordReader reader(rules_, bytes_of(text), Notation::automatic, /*is_book=*/true);
        for (bool more = true; more;) {
            const std::optional<Record> record = reader.next();
            if (!reader.coded_warnings().empty()) throw InputError(reader.coded_warnings().front());
            more = record.has_value();
            try {
                if (record) add_lines({record->start.position}, *record, record->start.pending);
            } catch (const InputError& error) {
                throw error.at(fmt::format("game {}", reader.game_number()));
            }
        }
        if (reader.game_number() == 0) throw reader.no_game();
    }

    /// The sequence itself, then its variations from the last ply back: the order of a tree.
    void add_lines(OpeningLine line, const MoveSequence& sequence, std::optional<Move> begun = {}) {
        if (sequence.pending || (begun && sequence.moves.empty())) {
            throw InputError("a line stops between a mill and its capture; add the capture");
        }
        for (const RecordedMove& recorded : sequence.moves) line.moves.push_back(recorded.move);
        add(line);
        for (std::size_t ply = sequence.moves.size(); ply-- > 0;) {
            line.moves.pop_back();
            for (const MoveSequence& variation : sequence.moves[ply].variations)
                add_lines(line, variation);
        }
    }

    void add(OpeningLine line) {
        if (lines_.size() == max_opening_lines) {
            throw InputError(fmt::format("there are over {} openings", max_opening_lines));
        }
        lines_.push_back(std::move(line));
    }

    const Rules& rules_;
    std::vector<OpeningLine> lines_;
};

}  // namespace

Game OpeningLine::game(const Rules& rules) const {
    Game played(rules, start);
    for (const Move& move : moves) played.play(move);
    return played;
}

std::vector<OpeningLine> read_opening_book(const Rules& rules, std::string_view text) {
    return BookReader(rules).read(text);
}

}  // namespace moulin
