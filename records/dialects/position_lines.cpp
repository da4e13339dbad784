#include <algorithm>
#include <array>
#include <utility>

#include "game/notation/readers.hpp"
#include "game/words.hpp"
#include "records/dialects/dialects.hpp"
#include "records/sanmill_rules.hpp"
#include "records/stated_rules.hpp"

// The lines that say where a game starts and by which rules: positions, and Sanmill's reports.

namespace moulin {
namespace {

/// The line from an engine's command on, if a log has put something before that.
std::string_view without_log_prefix(std::string_view line, Spellings commands) {
    const std::string lower = to_lower(line);
    for (const std::string_view command : commands) {
        const std::size_t start = lower.find(command);
        if (start == std::string::npos) continue;
        // A comment would take in this letter.
        const Tokens prefix = scan(lower.substr(0, start) + " z", Notation::automatic);
        const auto is_move = [](const Token& each) {
            return each.names_points() && each.text[0] <= 'g';
        };
        if (prefix.back().is_word() && prefix.back().text == "z" && !prefix.any(is_move)) {
            return line.substr(start);
        }
    }
    return line;
}

/// Whether a text that no comment sign marks is plainly words, and no field of a position.
bool is_plain_note(std::string_view text) {
    std::string_view rest = trim_front(text);
    take_prefix(rest, {"\""});
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t,;#%/{(\"'`"));
    const bool is_field = holds_any(word, {":"}) || std::ranges::any_of(word, is_digit) ||
                          word.find_first_not_of("xX") == std::string_view::npos;
    return word.size() > 1 && !is_field && !scan(text, Notation::automatic).names_points();
}

}  // namespace

/// Any one sign may be missing; "Hmm... B is lost" lacks two.
bool looks_like_position(std::string_view line) {
    if (starts_remark(line)) return false;
    if (is_malom_line(line)) return true;
    const std::string_view board = take_word(line);
    const std::string_view side = take_word(line);
    if (board.size() <= 4 || !find_color(side)) return false;
    const std::string_view field = take_word(line);
    const bool word_follows = field.size() > 1 && is_letter(field[0]);
    constexpr std::size_t smallest_board = 9;
    const std::array signs = {
        holds_any(board, {".", "*", "@", "…"}),
        std::ranges::count(board, '/') >= 2,
        !word_follows || (side.size() == 1 && board.size() >= smallest_board),
    };
    return std::ranges::count(signs, true) >= 2;
}

std::string_view without_note(std::string_view position) {
    constexpr std::string_view end_of_malom = "malom2";
    if (const std::size_t end = position.find(end_of_malom); end != std::string_view::npos)
        return position.substr(0, position.find_first_of(" \t;,#", end));
    // Every position has four fields at least. The note may touch the fourth.
    std::string_view rest = position;
    for (int field = 0; field < 3; ++field) take_word(rest);
    rest = trim_front(rest);
    for (std::size_t i = 1; i < rest.size(); ++i) {
        if (is_digit(rest[i]) || (rest[i] == ' ' && i + 1 < rest.size() && is_digit(rest[i + 1])))
            continue;
        const std::string_view note = rest.substr(i);
        const bool may_begin = note[0] == ' ' || note[0] == '\t' || note[0] == ',';
        if (starts_remark(note) || note.starts_with(" - ") ||
            (may_begin && is_plain_note(note.substr(1, 200)))) {
            return trim(position.substr(0, position.size() - note.size()));
        }
    }
    return position;
}

/// `position startpos moves …`, `position fen … moves …`, or a position after a label such as
/// `FEN:` or none.
bool read_position(RecordText& text, std::string_view line) {
    line = unquoted(line);
    const bool names_fen = begins_with_any(line, {"position fen "});
    std::string_view position = without_log_prefix(line, {"position fen ", "position startpos"});
    bool is_command = false;
    while (take_prefix(position, {"position", "fen", "setup", "start ", "start:"})) {
        is_command = true;
        take_after_blanks(position, {":", "="});
        position = trim_front(position);
    }
    std::string_view rest = position;
    const bool from_start = to_lower(take_word(rest)) == "startpos";
    std::string_view unlabelled = position;
    take_prefix(unlabelled, {"\"", "'", "`", "“", "„"});
    if (!from_start && !names_fen && !looks_like_position(unlabelled)) return false;

    if (from_start) {
        take_after_blanks(rest, {"moves"});
        text.games.add_position("", text.scan(rest), /*is_command=*/true);
        return true;
    }
    Tokens moves;
    while (!rest.empty() && !starts_remark(trim_front(rest))) {
        const std::size_t before = position.size() - rest.size();
        if (to_lower(take_word(rest)) != "moves") continue;
        is_command = true;
        moves = text.scan(rest);
        position = position.substr(0, before);
        break;
    }
    const std::string_view bare = without_note(position);
    moves.insert(moves.begin(),
                 {Token::Kind::comment, std::string(trim(position.substr(bare.size())))});
    text.games.add_position(bare, std::move(moves), is_command);
    return true;
}

/// `Name = value`, `[Name value]` or `setoption name Name value value`, if it states a rule.
bool read_option(RecordText& text, std::string_view line) {
    std::string_view rest = without_log_prefix(trim(line), {"setoption name "});
    const bool is_command = take_prefix(rest, {"setoption name "});
    const bool is_bracketed = rest.starts_with('[') && rest.ends_with(']');
    if (is_bracketed) rest = trim(rest.substr(1, rest.size() - 2));
    const std::size_t end = is_command ? to_lower(rest).find(" value ")
                                       : rest.find_first_of(is_bracketed ? "=: " : "=:");
    constexpr std::size_t longest_name = 60;
    if (end > longest_name) return false;
    const std::string name(unquoted(take_front(rest, end)));
    take_prefix(rest, {" value ", " =", "=", ":"});
    const std::string value(unquoted(rest));
    if (!states_variant({name, value}) && !is_rule_option(name)) return false;
    text.games.add_option({name, value});
    return true;
}

}  // namespace moulin
