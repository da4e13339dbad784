#include <algorithm>
#include <utility>

#include "game/words.hpp"
#include "records/dialects/dialects.hpp"

// Tables: a score sheet with a move or a ply in each row, or a list with a game in each row.

namespace moulin {
namespace {

constexpr std::string_view cell_separators = "\t;|,";

struct Row {
    std::vector<std::string> cells{""};
    bool is_open = false;  ///< It ends within quotes, so its last cell goes on in the next line.
};

/// The one splitter of all tables, which follows RFC 4180. A blank as separator stands for a run of
/// blanks. A CSV library would have to be built for WebAssembly and Windows too, and splits neither
/// at such runs nor line by line among other text.
Row split_row(std::string_view line, char separator) {
    Row row;
    bool was_quoted = false;
    for (const char sign : separator == ' ' ? trim(line) : line) {
        std::string& cell = row.cells.back();
        if (sign == '"' && (was_quoted || trim_front(cell).empty())) {
            if (was_quoted && !row.is_open) cell += sign;
            was_quoted = true;
            row.is_open = !row.is_open;
        } else if (sign != separator || row.is_open) {
            cell += sign;
        } else if (separator != ' ' || !cell.empty()) {
            row.cells.emplace_back();
            was_quoted = false;
        }
    }
    for (std::string& cell : row.cells) {
        const std::string_view value = trim(cell);
        cell = is_one_of(value, {"-", "--", "–", "—", "...", "…"}) ? "" : std::string(value);
    }
    return row;
}

bool is_one_ply(const Tokens& cell) {
    const auto is_turn = [](const Token& each) { return each.is_played() && !each.is_capture(); };
    return cell.are_only_moves() && cell.count(is_turn) == 1;
}

/// Whether a cell holds a number such as `3`, `3.` or `3.0`, and nothing else.
bool is_row_number(std::string_view cell) {
    return !cell.empty() && is_digit(cell[0]) &&
           cell.find_first_not_of("0123456789.,)") == cell.npos;
}

/// Whether the cells are no more than a pair of plies, and perhaps notes after them.
bool is_at_most_pair(const std::vector<std::string>& cells, const RecordText& text) {
    // After the sign of a comment, a comma is no separator.
    if (cells.size() > 1 && holds_any(cells[0], {"#", ";", "%", "//"})) return false;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Tokens cell = text.scan(cells[i]);
        if (i < 2 && cell.are_only_moves() && !is_one_ply(cell)) return false;
        if (i >= 2 && (cell.names_points() || read_result(cells[i]))) return false;
    }
    return true;
}

/// Each cell under its column's name. Either may be missing, and is then empty.
Fields named_cells(std::vector<std::string> names, std::vector<std::string> cells) {
    Fields fields(std::max(names.size(), cells.size()));
    for (std::size_t i = 0; i < names.size(); ++i) fields[i].name = std::move(names[i]);
    for (std::size_t i = 0; i < cells.size(); ++i) fields[i].value = std::move(cells[i]);
    return fields;
}

/// Moves each capture to the ply of the side that its column names, or else follows. The fields
/// must have both sides.
void join_captures(Fields& fields, const RecordText& text) {
    std::string* ply = nullptr;
    for (auto& [name, value] : fields) {
        if (const auto side = side_named(name.substr(0, 5)); side && name.size() >= 5)
            ply = &std::ranges::find(fields, to_string(*side), &Tag::name)->value;
        if (ply == nullptr || !holds_any(name, {"captur", "remov"})) continue;
        if (!text.scan(value).begin_with_move()) continue;
        const std::string cell = std::exchange(value, {});
        std::string_view victim = cell;
        take_prefix(victim, {"x", "×"});
        if (!holds_any(*ply, {victim})) ply->append(" x").append(victim);
    }
}

struct Table {
    char separator;
    /// Of the columns, as `Fields` has them. That of the moves' numbers is "number".
    std::vector<std::string> names;
    /// It has neither a heading nor numbers, so it ends with its game, or at a longer row.
    bool is_guess = false;
    bool has_rows = false;
    std::string game{};  ///< The last row's cell in a column that tells games apart.

    [[nodiscard]] std::size_t first_of(Spellings wanted) const {
        return std::ranges::find_first_of(names, wanted) - names.begin();
    }
    [[nodiscard]] std::size_t column(std::string_view name) const { return first_of({name}); }
    [[nodiscard]] bool has(std::string_view name) const { return column(name) < names.size(); }

    /// Reads a row. Any other line is left to the other dialects.
    bool operator()(RecordText& text, std::string_view line) {
        Row row = split_row(line, separator);
        const bool is_next_game =
            std::exchange(has_rows, true) &&
            (text.games.is_at_start() ||
             (!text.games.is_among_moves() && row.cells.size() == 1 && column("white") == 0));
        if (is_guess && (is_next_game || !is_at_most_pair(row.cells, text))) names.clear();
        if (names.empty()) return false;
        if (row.cells.size() == 1) {
            if (row.is_open || !text.scan(row.cells[0]).are_only_moves()) return false;
            // Below a heading with tabs, people type rows with blanks.
            if (separator != ' ' && !lists_games(text) && !is_one_ply(text.scan(row.cells[0])))
                return column("black") < column("white") && Table{' ', names}(text, line);
        }
        constexpr int most_lines = 100;
        std::string lines(line);
        for (int count = 1; row.is_open && count < most_lines && !text.peek().empty(); ++count)
            row = split_row((lines += ' ') += text.take_peeked(), separator);
        if (row.is_open) {
            text.games.fail({"the row opens a quote that is never closed", "bad_row"});
        } else if (!lists_games(text)) {
            return read_moves(text, std::move(row.cells), lines.size() > line.size());
        } else if (std::ranges::count(row.cells, "") < std::ssize(row.cells)) {
            read_game(text, row.cells);
        }
        return true;
    }

private:
    /// `Turn,Moves` heads the score sheet of one game.
    [[nodiscard]] bool lists_games(const RecordText& text) const {
        const std::size_t of_game = first_of({"name", "title", "white", "result", "start", "fen"});
        return has("moves") && (text.is_book || !has("number") || of_game < names.size());
    }

    void read_game(RecordText& text, const std::vector<std::string>& cells) const {
        const auto refuse = [&](const std::string& problem) {
            text.games.add_faulty_game({"the row " + problem, "bad_row"});
        };
        if (cells.size() <= std::max(column("moves"), has("start") ? column("start") : 0))
            return refuse("has fewer cells than the heading");
        const auto extra = std::span(cells).subspan(std::min(names.size(), cells.size()));
        if (std::ranges::count(extra, "") < std::ssize(extra))
            return refuse("has more cells than the heading; put its moves in quotes");
        if (cells[column("moves")].empty() && (!has("start") || cells[column("start")].empty()))
            return refuse("has no moves");
        GameTags tags;
        tags.add(named_cells(names, cells));
        tags.add_game_to(text.games, text.scan(cells[column("moves")]));
    }

    bool read_moves(RecordText& text, std::vector<std::string> cells, bool is_surely_row) {
        // Rows may have numbers though the heading has no cell above them.
        std::vector<std::string> heading = names;
        if (!has("number") && cells.size() > names.size() && is_row_number(cells[0]))
            heading.insert(heading.begin(), "number");
        Fields fields = named_cells(std::move(heading), std::move(cells));
        const std::string number = with_narrow_forms(value_of(fields, {"number"}));
        if (has("white") && has("black")) join_captures(fields, text);

        Tokens tokens = moves_in(fields, text.notation);
        const bool has_move = tokens.any(&Token::is_move);
        const bool is_row = number.empty()
                                ? has_move && !tokens.has_word()
                                : is_row_number(number) && (has_move || !tokens.has_word());
        if (!is_row && !is_surely_row) return false;
        // Below `Move,Ann,Bo` the column of moves has only their numbers.
        const auto is_ply = [&](const Tag& cell) { return is_one_ply(text.scan(cell.value)); };
        if (!tokens.names_points() && !has("number") && is_row_number(fields[0].value) &&
            std::ranges::any_of(fields, is_ply)) {
            return false;
        }
        if (!number.empty() && !tokens.empty())
            tokens.insert(tokens.begin(), text.move_number(leading_number(number)));
        for (const auto& [name, value] : fields) add_other_cell(text, name, value, tokens);
        text.games.add_moves(std::move(tokens));
        return true;
    }

    /// Adds what a cell holds, unless `moves_in` has read it.
    void add_other_cell(RecordText& text, const std::string& name, const std::string& value,
                        Tokens& tokens) {
        if (value.empty() ||
            is_one_of(name, {"number", "white", "black", "move", "moves", "notation", "side",
                             "color", "player", "from", "to", "capture"})) {
            return;
        }
        const bool is_moves = text.scan(value).are_only_moves();
        if (is_one_of(name, {"game", "gameid", "gameno", "gamenumber"})) {
            if (!game.empty() && game != value) text.games.part_games();
            game = value;
        } else if (name.empty() && (is_moves || read_result(value).value_or("*") != "*")) {
            tokens.append(text.scan(value));
        } else {
            // Beside a lone column of moves, a second one may hold the replies.
            if (is_moves && has("move") && names.size() <= (has("number") ? 3U : 2U) &&
                !holds_any(name, {"best", "note", "comment", "capt", "remov", "take"})) {
                text.games.warn(move_in_comment(value));
            }
            tokens.push_back({Token::Kind::comment, value});
        }
    }
};

/// The table that a line is the heading of, with this separator.
std::optional<Table> table_below(std::string_view line, char separator) {
    Table table{separator, split_row(line, separator).cells};
    for (std::string& name : table.names) {
        if (is_row_number(name) || scan(name, Notation::automatic).are_only_moves())
            return std::nullopt;
        const std::optional<Color> side = side_named(name);
        const std::string letters = letters_and_digits(name);
        name = side ? std::string(to_string(*side)) : (name == "#" ? "number" : letters);
    }
    const bool has_plies =
        (table.has("white") && table.has("black")) || table.has("to") || table.has("notation");
    const std::size_t played = has_plies ? table.first_of({"white", "black", "to", "notation"})
                                         : table.first_of({"move", "moves"});
    if (table.names.size() < 2 || played == table.names.size()) return std::nullopt;
    // The numbers stand in the last column that may hold them, before the first of moves.
    const Spellings of_numbers = {"number", "move", "moves", "moveno", "movenumber", "n",   "no",
                                  "nr",     "ply",  "round", "turn",   "zug",        "coup"};
    const auto before = std::span(table.names).first(played);
    const auto number =
        std::find_first_of(before.rbegin(), before.rend(), of_numbers.begin(), of_numbers.end());
    if (number != before.rend()) *number = "number";
    return table;
}

std::optional<Table> table_below(std::string_view line) {
    if (line.find_first_of("{}") != std::string_view::npos) return std::nullopt;
    for (const char separator : cell_separators) {
        if (line.find(separator) == std::string_view::npos) continue;
        if (auto table = table_below(line, separator)) return table;
    }
    // `Move White Black` over rows with blanks between their cells is read as PGN just as well.
    std::optional<Table> table = table_below(line, ' ');
    if (!table || table->names.back() == "black") return std::nullopt;
    const auto [first, second] = std::minmax({table->column("white"), table->column("black")});
    const bool are_first = first == (table->has("number") ? 1U : 0U) && second == first + 1;
    return are_first && second < table->names.size() ? table : std::nullopt;
}

/// A heading in words of its own, such as `Black: Bo;White: Ann`, may still put Black first.
/// It may also be a title, so this gets a warning.
Table in_order_of_heading(Table table, RecordText& text) {
    const std::string& line = text.line_above;
    const std::vector<std::string> heading = split_row(to_lower(line), table.separator).cells;
    const std::size_t first = table.column("white");
    const std::size_t second = table.column("black");
    const auto is_word = [](const std::string& cell) {
        return !cell.empty() && cell.find_first_of(" 0123456789{}#%") == std::string::npos;
    };
    if (table.has("black") && second < heading.size() && !starts_remark(trim(line)) &&
        holds_any(heading[first], {"black"}) && holds_any(heading[second], {"white"})) {
        std::swap(table.names[first], table.names[second]);
        text.games.warn({in_quotes(trim(line)) +
                             " is taken as a heading, so Black's column comes first; "
                             "if it is a title, put it in braces",
                         "taken_as_heading"});
    } else if (table.is_guess && heading.size() == 2 && std::ranges::all_of(heading, is_word)) {
        text.games.warn(unread_heading(line));
    }
    return table;
}

/// The table of which a line is the first row, if no heading stands above it: `1,d6,f4,calm`,
/// or as a game's first line `d6,f4`.
std::optional<Table> table_from(std::string_view line, RecordText& text) {
    for (const char separator : cell_separators) {
        if (line.find(separator) == std::string_view::npos) continue;
        const std::vector<std::string> cells = split_row(line, separator).cells;
        const auto is_ply = [&](std::string_view cell) { return is_one_ply(text.scan(cell)); };
        const bool is_pair = cells.size() > 1 && (separator == ';' && holds_any(line, {" ;"})
                                                      ? !text.games.is_among_moves()
                                                      : text.games.is_at_start() &&
                                                            text.scan(cells[0]).begin_with_move());
        if (is_pair && is_ply(cells[0]) && is_ply(cells[1]) && is_at_most_pair(cells, text))
            return in_order_of_heading({separator, {"white", "black"}, true}, text);
        Table table{separator, std::vector<std::string>(cells.size())};
        const std::size_t first = cells[0].empty() ? 1 : 0;
        if (cells.size() < first + 3 || !is_row_number(cells[first]) ||
            leading_number(cells[first]) != 1) {
            continue;
        }
        table.names[first] = "number";
        for (std::size_t i = first + 1; i < cells.size() && !table.has("black"); ++i) {
            // Black's cell may be empty or have words after its move, and is then a fault.
            const bool is_blacks = i == first + 2 && table.has("white") &&
                                   (cells[i].empty() || text.scan(cells[i]).begin_with_move());
            if (is_ply(cells[i]) || is_blacks) {
                table.names[i] = table.has("white") ? "black" : "white";
            } else if (side_named(cells[i])) {
                table.names[i] = "side";
            }
        }
        if (!table.has("white")) continue;
        if (!table.has("black")) table.names[table.column("white")] = "move";
        return in_order_of_heading(std::move(table), text);
    }
    return std::nullopt;
}

}  // namespace

bool heads_table_of_games(std::string_view line) {
    const std::optional<Table> table = table_below(line);
    return table && table->has("moves");
}

bool read_table(RecordText& text, std::string_view line) {
    const bool begins_as_moves = std::ranges::any_of(trim_front(line).substr(0, 2), is_digit);
    if (const std::optional<Table> table = begins_as_moves ? std::nullopt : table_below(line)) {
        text.read_row = *table;
        return true;
    }
    if (text.read_row && text.read_row(text, line)) return true;
    std::optional<Table> table = table_from(line, text);
    if (!table || !(*table)(text, line)) return false;
    text.read_row = *table;
    return true;
}

}  // namespace moulin
