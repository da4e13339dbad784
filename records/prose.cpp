#include "records/prose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "game/variants.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

/// The first point that is named outside braces, even within a longer word such as `<td>c4</td>`.
std::string_view first_point(const Board& board, std::string_view text) {
    const auto in_name = [](char c) { return is_letter(c) || is_digit(c); };
    while (!text.empty()) {
        if (text[0] == '{') text.remove_prefix(std::min(text.find('}'), text.size() - 1));
        const std::string_view word(text.begin(), std::ranges::find_if_not(text, in_name));
        // A capture joins two names, as in `f6xd2`.
        const std::string_view point = word.substr(0, word.find_first_of("xX", 1));
        if (board.find(point)) return point;
        text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
    return "";
}

/// A board in our notation or a FEN's, outside any remark.
bool holds_board(std::string_view text) {
    constexpr std::size_t smallest_board = 11;
    for (auto word = take_word(text); !word.empty() && !starts_remark(word);
         word = take_word(text)) {
        if (word.size() >= smallest_board && std::ranges::count(word, '/') >= 2 &&
            word.find_first_not_of("WB.O@*/") == std::string_view::npos) {
            return true;
        }
    }
    return false;
}

/// Whether a heading is just the title of a game with another board, stones or ban.
bool is_title_of_other_game(const Rules& rules, std::string_view heading) {
    const std::string bare = letters_and_digits(heading);
    return std::ranges::any_of(variants(), [&](const Variant& variant) {
        // The standard game's title also serves as the name of the whole family.
        return variant.rules.name != "nine" && letters_and_digits(variant.title) == bare &&
               (variant.rules.board != rules.board ||
                variant.rules.stones.white != rules.stones.white ||
                variant.rules.shuttle != rules.shuttle);
    });
}

struct MovesInProse {
    std::string first;  ///< Empty if there is none.
    int words = 0;
    int longest_run = 0;  ///< Of moves with no word between them.
    int first_run = 0;    ///< Those that begin the line.
    int last_run = 0;     ///< Those that end it.
};

MovesInProse find_moves(const Board& board, const Tokens& tokens, const GameSoFar& game) {
    // Numbers are points only in a game that is written in numbers, and even there seldom.
    const bool counts_numbers = game.plies > 0 && !game.names_points;
    MovesInProse found;
    for (const Token& token : tokens) {
        if (!token.is_played()) continue;
        const bool is_move =
            token.names_points()
                ? board.find(token.is_capture() ? token.move.victim : token.move.to).has_value()
                : token.is_move() && counts_numbers &&
                      (!token.is_bare_number() || found.words == 0);
        if (is_move && found.first.empty()) found.first = token.text;
        found.words += static_cast<int>(!is_move);
        found.last_run = is_move ? found.last_run + 1 : 0;
        found.longest_run = std::max(found.longest_run, found.last_run);
        if (found.words == 0) found.first_run = found.last_run;
    }
    return found;
}

std::string first_word_without_digits(std::string_view text) {
    std::string word = to_lower(take_word(text));
    std::erase_if(word, is_digit);
    return word;
}

/// Whether a line is little more than Black's name and then White's, as `Black - White` is.
bool puts_black_first(const Tokens& tokens) {
    std::string words;
    for (const Token& token : tokens)
        words += token.kind == Token::Kind::bracketed ? "" : token.text + ' ';
    std::ranges::replace_if(
        words, [](char sign) { return !is_letter(sign); }, ' ');
    std::vector<Color> sides;
    int count = 0;
    for (std::string_view rest = words; !trim_front(rest).empty(); ++count) {
        if (const std::optional<Color> side = side_named(take_word(rest))) sides.push_back(*side);
    }
    return count <= 3 && sides == std::vector{Color::black, Color::white};
}

bool says_black_begins(const WrittenStep& step) {
    return holds_any(letters_and_digits(step.text),
                     {"blacktomove", "blacktoplay", "blackbegins", "blackstarts", "blackfirst",
                      "blackmovesfirst", "turnblack", "tomoveblack", "firstplayerblack"});
}

}  // namespace

bool continues_moves(const Tokens& tokens, const GameSoFar& game) {
    const bool begins_with_move = !std::ranges::find_if(tokens, &Token::is_played)->is_word();
    if (const Token& front = tokens.front(); front.is_move_number()) {
        const int number = leading_number(front.text);
        const bool is_next = is_blacks_number(front.text)
                                 ? number == game.last_number && game.plies % 2 == 1
                                 : number == game.last_number + 1;
        if (game.last_number > 0 ? is_next : begins_with_move && (number == 1 || game.has_start))
            return true;
    }
    if (!begins_with_move || !game.number.empty()) return begins_with_move;
    const bool number_is_due =
        game.last_number > 0 && game.plies % 2 == 0 && !tokens.any(&Token::is_move_number);
    return !number_is_due && tokens.count(&Token::names_points) > tokens.count(&Token::is_word);
}

Tokens with_notes_on_pairs(Tokens tokens) {
    const auto is_turn = [](const Token& each) {
        return each.names_points() && !each.is_capture();
    };
    // A word with no digit names no point. A lone sign may be what is left of a move.
    const auto is_harmless = [](const Token& each) {
        const std::string& text = each.text;
        return !each.is_played() || (each.is_word() && std::ranges::none_of(text, is_digit) &&
                                     (is_letter(text[0]) || text.size() > 3));
    };
    for (auto row = tokens.begin(), end = row; row != tokens.end(); row = end) {
        end = std::ranges::find_if(row + 1, tokens.end(), &Token::is_move_number);
        const std::span note(std::ranges::find_if(row, end, &Token::is_word), end);
        const int turns = is_blacks_number(row->text) ? 1 : 2;
        if (row->is_move_number() && std::count_if(row, end, is_turn) == turns &&
            std::ranges::all_of(note, is_harmless) &&
            std::ranges::count_if(note, &Token::is_word) <= 2) {
            for (Token& each : note) each.kind = each.is_word() ? Token::Kind::comment : each.kind;
        }
    }
    return tokens;
}

std::optional<ProseReport> report_on(const Rules& rules, std::string_view text,
                                     const Tokens& tokens, const GameSoFar& game) {
    const std::string line = in_quotes(text);
    const bool in_game = game.plies > 0;
    if (holds_board(text)) {
        ProseReport report{
            {line + " is taken as a remark, so its position is not read", "position_in_remark"}};
        if (in_game) return report;
        report.fault = {line +
                            " mixes words and a position; give the position a line of its own, "
                            "or put the whole line in braces",
                        "position_in_prose"};
        return report;
    }
    MovesInProse found = find_moves(rules.board, tokens, game);
    if (found.first.empty()) found.first = first_point(rules.board, text);
    if (found.first.empty() && is_title_of_other_game(rules, text))
        return ProseReport{
            {line + " is taken as a remark, so its rules are not used", "rules_in_remark"}};
    if (found.first.empty() && puts_black_first(tokens)) return ProseReport{unread_heading(text)};
    if (found.first.empty()) return std::nullopt;
    const std::string move = printable(found.first);
    ProseReport report{{fmt::format("{} is taken as a remark, so {} is not played", line, move),
                        "move_in_remark",
                        {{"move", move}}}};
    // Among numbered moves, a line that begins with an unnumbered one or offers a choice such as
    // a4/c4 is nearly always a remark.
    const bool is_numbered = game.last_number > 0;
    if (is_numbered && (found.first_run > 0 || holds_any(text, {"/"}))) return report;
    const bool is_terse =
        !is_numbered && found.longest_run > 0 && found.words <= (found.last_run > 0 ? 2 : 1);
    if (in_game ? found.longest_run > 1 || is_terse
                : std::max(found.first_run, found.last_run) > 1) {
        report.fault = {line +
                            " mixes words and moves; put the words in braces, or the whole line "
                            "if it is a remark",
                        "moves_in_prose"};
    }
    return report;
}

bool is_next_title(std::string_view words, const GameSoFar& game) {
    if (share_a_word(words, "v vs vs.") && share_a_word(game.title, "v vs vs.")) return true;
    const std::string first = first_word_without_digits(words);
    std::string_view rest = words;
    if (std::ranges::none_of(words.substr(0, take_word(rest).size() + 3), is_digit)) return false;
    // A series of titles may also number the pairs of moves, or the parts of one game.
    const bool is_series =
        first == "round" || (!game.title.empty() && first == first_word_without_digits(game.title));
    return first == "game" || (is_series && game.plies > 2 &&
                               !is_one_of(first, {"moves", "page", "part", "phase", "sheet"}));
}

bool is_title_in_comment(std::string_view comment, const GameSoFar& game) {
    constexpr std::size_t longest = 12;
    const std::size_t start = std::min(comment.find_first_not_of("#[ "), comment.size());
    return game.last_number == 0 && comment.size() <= longest &&
           is_next_title(comment.substr(start), game);
}

std::optional<InputError> doubt_on_turn(const RecordBuilder& builder, Color mover, bool is_first) {
    const std::vector<WrittenStep>& steps = builder.steps();
    const Token& token = steps.back();
    if (!is_first && token.text.starts_with('[') &&
        to_lower(token.text) == fmt::format("[{} to move]", to_string(other(mover)))) {
        return InputError(fmt::format("{} is not to move here, so a move may be missing or doubled",
                                      name_of(other(mover))),
                          "other_side_to_move");
    }
    if (!is_first || !token.is_played()) return std::nullopt;
    if (mover == Color::white && token.side == Color::black) {
        return InputError("the first move is Black's; if one of White's is missing, add it",
                          "black_begins");
    }
    const bool has_start = std::ranges::count(steps, Token::Kind::position, &Token::kind) > 0;
    if (builder.to_move() == Color::white || has_start ||
        std::ranges::none_of(steps, says_black_begins))
        return std::nullopt;
    return InputError(
        "Black is said to be to move, but the first move is taken as White's; if it is Black's, "
        "write 1... before it",
        "other_side_to_move");
}

std::optional<Color> side_named(std::string_view label) {
    const std::string name = letters_and_digits(label.substr(0, label.find('(')));
    std::string_view rest = name;
    // "Weiß" has lost its last letter.
    const bool is_white = take_prefix(
        rest, {"white", "weiss", "wei", "wit", "blancas", "blanc", "bianco", "player1", "w"});
    if (!is_white &&
        !take_prefix(rest, {"black", "schwarz", "zwart", "negras", "noir", "nero", "player2", "b"}))
        return std::nullopt;
    if (!is_one_of(rest, {"", "s", "move", "moves", "smove", "smoves", "plays", "stones", "sstones",
                          "pieces", "spieces", "men", "smen", "has", "player"})) {
        return std::nullopt;
    }
    return is_white ? Color::white : Color::black;
}

InputError unread_heading(std::string_view line) {
    return {in_quotes(trim(line)) +
                " is taken as a title, so White's moves come first; if "
                "Black's do, write the heading Black,White and put commas between the cells",
            "unread_heading"};
}

InputError about_move(std::string_view move, const char* code, const char* text) {
    const std::string name = printable(move);
    return {fmt::format(fmt::runtime(text), name), code, {{"move", name}}};
}

InputError move_in_comment(std::string_view move) {
    return about_move(move, "move_in_remark", "{} stands in a comment, so it is not played");
}

bool share_a_word(std::string_view one, std::string_view other) {
    std::set<std::string> words;
    while (!one.empty()) words.insert(to_lower(take_word(one)));
    while (!other.empty()) {
        if (words.contains(to_lower(take_word(other)))) return true;
    }
    return false;
}

}  // namespace moulin
