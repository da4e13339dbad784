#include "records/opening_book.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "game/notation.hpp"
#include "game/notation/move_scanner.hpp"
#include "game/text.hpp"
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

/// A separator within double quotes belongs to its cell.
std::vector<std::string_view> cells_of(std::string_view line, char separator) {
    std::vector<std::string_view> cells;
    bool quoted = false;
    for (std::size_t from = 0, to = 0; to <= line.size(); ++to) {
        if (to == line.size() || (line[to] == separator && !quoted)) {
            cells.push_back(unquoted(line.substr(from, to - from)));
            from = to + 1;
        } else if (line[to] == '"') {
            quoted = !quoted;
        }
    }
    return cells;
}

struct BookHeading {
    std::string_view line;
    char separator;
    std::size_t columns;
    std::size_t moves;
    std::optional<std::size_t> start;
};

/// A spreadsheet may have saved the table with commas or semicolons.
std::optional<BookHeading> read_heading(std::string_view line) {
    const std::string lower = to_lower(line);
    for (const char separator : {'\t', ';', ','}) {
        const std::vector<std::string_view> names = cells_of(lower, separator);
        const auto place = [&](std::string_view name) -> std::optional<std::size_t> {
            const auto found = std::ranges::find(names, name);
            return found == names.end() ? std::nullopt : std::optional(found - names.begin());
        };
        if (const auto moves = place("moves")) {
            return BookHeading{line, separator, names.size(), *moves, place("start")};
        }
    }
    return std::nullopt;
}

/// What the lines of a book show of its form.
struct BookForm {
    std::optional<BookHeading> heading;  ///< Only titles stand above it.
    bool has_records = false;            ///< Tags, JSON or move numbers.
    bool has_bare_line = false;          ///< One that begins with a move, before any of those.

    void add(std::string_view line) {
        const std::string_view text = trim(line);
        if (text.starts_with(readable_tree_heading)) {
            throw InputError("this tree is for reading; print it with --tsv or --record instead");
        }
        if (has_records || (heading && heading->columns > 1) || is_comment_line(text)) return;
        const std::vector<Token> tokens = MoveScanner().scan(text);
        const auto is_number = [](const Token& token) {
            return token.kind == Token::Kind::move_number;
        };
        if (text.starts_with('[') || text == "{" || text.starts_with("{\"") ||
            std::ranges::any_of(tokens, is_number)) {
            // As a record, those lines would run together into one opening.
            if (has_bare_line) throw InputError("number the moves of every line, or of none");
            has_records = true;
            heading.reset();
        } else if (!tokens.empty() && tokens.front().names_points()) {
            has_bare_line = true;
        } else if (!heading && !has_bare_line) {
            heading = read_heading(line);
        }
    }
};

class BookReader {
public:
    explicit BookReader(const Rules& rules) : rules_(rules) {}

    std::vector<OpeningLine> read(std::string_view text) && {
        BookForm form;
        for_each_line(text, [&](std::string_view line) { form.add(line); });
        if (form.heading) {
            add_table(text, *form.heading);
        } else if (form.has_records) {
            add_records(text);
        } else {
            for_each_line(text, [&](std::string_view line) {
                if (!is_comment_line(line)) add_plain_line(unquoted(line));
            });
        }
        if (lines_.empty()) throw InputError("it holds no opening");
        return std::move(lines_);
    }

private:
    void add_table(std::string_view text, const BookHeading& heading) {
        bool has_begun = false;
        for_each_line(text, [&](std::string_view line) {
            if (line == heading.line) {
                has_begun = true;
            } else if (has_begun) {
                add_row(line, heading);
            } else if (!is_comment_line(line) &&
                       std::ranges::any_of(MoveScanner().scan(line), &Token::names_points)) {
                throw InputError("moves stand above the table's heading; put them in a row");
            }
        });
    }

    void add_row(std::string_view line, const BookHeading& heading) {
        const std::vector<std::string_view> cells = cells_of(line, heading.separator);
        const auto are_empty = [&](std::size_t from) {
            return std::all_of(cells.begin() + static_cast<std::ptrdiff_t>(from), cells.end(),
                               [](std::string_view cell) { return cell.empty(); });
        };
        // A name may begin as a comment does.
        if (are_empty(0) || (cells.size() == 1 && is_comment_line(line))) return;
        if (cells.size() <= std::max(heading.moves, heading.start.value_or(0))) {
            throw InputError("the row has fewer cells than the heading");
        }
        if (!are_empty(std::min(heading.columns, cells.size()))) {
            throw InputError("the row has more cells than the heading; put its moves in quotes");
        }
        const std::string_view start = heading.start ? cells[*heading.start] : "";
        if (start.empty() && cells[heading.moves].empty()) throw InputError("the row has no moves");
        Game game(rules_, start.empty() ? start_position(rules_) : parse_position(rules_, start));
        play_moves(game, cells[heading.moves]);
        add({game.positions().front(), game.moves()});
    }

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
        RecordReader reader(rules_, bytes_of(text));
        for (bool more = true; more;) {
            const std::optional<Record> record = reader.next();
            if (!reader.warnings().empty()) throw InputError(reader.warnings().front());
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
