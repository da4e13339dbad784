#include "tools/terminal/person.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/drawing.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {
namespace {

constexpr std::string_view move_help =
    R"(Type a point to place a stone, or two joined by a dash to move one. After a mill,
add x and the stone you take, or wait to be asked.)";

constexpr std::string_view common_help = R"(
  moves        list the legal moves
  board        show the board again
  resign       give this game up
  quit         leave)";

constexpr std::string_view casual_help = R"(  hint         show the best move
  undo         take your last move back
  save [FILE]  write the record)";

void show_help(Console& console, const Rules& rules, bool is_casual) {
    console.say(fmt::format("\n{}\n{}", draw(rules.board), move_help));
    if (rules.captures == Captures::each_mill) {
        console.say("Two mills at once take two stones, each with its own x.");
    }
    if (rules.shuttle == Shuttle::banned) {
        console.say("A stone that leaves one mill to close another may not go straight back.");
    }
    console.say(common_help);
    if (is_casual) console.say(casual_help);
}

std::string legal_moves_text(const Situation& turn) {
    std::string list = "Legal moves:";
    for (const Move& move : turn.legal_moves()) {
        list += ' ' + to_string(turn.game.rules().board, turn.setup(), move);
    }
    return list;
}

std::string prompt_for(std::string_view name, const Situation& turn) {
    const std::string_view color = name_of(turn.game.position().to_move);
    if (!turn.pending) return fmt::format("{} ({})>", name, color);
    const int next = turn.pending->victims().size() + 1;
    const int all = next - 1 + turn.setup().owed;
    return fmt::format("{} ({}), take which stone{}?>", name, color,
                       all > 1 ? fmt::format(" ({} of {})", next, all) : "");
}

/// "xg1xa4" for "g1 a4", "g1, a4" or "g1xa4". None unless the text is such a list of victims.
std::optional<std::string> as_captures(const Situation& situation, std::string text) {
    const Rules& rules = situation.game.rules();
    if (!situation.pending) return std::nullopt;
    if (rules.board.find(text)) return 'x' + text;
    if (rules.captures == Captures::one) return std::nullopt;
    std::ranges::replace(text, ',', ' ');
    std::string captures;
    for (std::string_view rest = trim(text); !rest.empty();) {
        const std::string_view word = take_word(rest);
        const auto first = rules.board.find(word.substr(0, word.find_first_of("xX", 1)));
        // The whole turn may be typed again, which begins with the point of its own stone.
        if (!first || first == situation.pending->to) return std::nullopt;
        captures += fmt::format("x{}", word);
    }
    return captures;
}

}  // namespace

std::optional<Move> ask_person(Console& console, std::string_view name, const Match& match,
                               const CasualCommands& casual) {
    const Clock clock(match.move_time);
    const Rules& rules = match.game().rules();
    // Reading a move needs no history, and to copy it each turn would take quadratic time.
    Situation turn(rules, match.situation.setup());
    while (turn.game.moves().empty()) {
        console.show(rules, turn.setup());
        try {
            const std::string line(
                trim(console.ask(prompt_for(name, turn), clock).value_or("quit")));
            if (clock.expired()) throw Concession{Forfeit::time};
            std::string_view rest = line;
            const std::string word = to_lower(take_word(rest));
            if (word == "quit" || word == "exit") throw Adjourned();
            if (word == "resign") throw Concession{Forfeit::resignation};
            if (word == "undo" && casual && turn.pending != match.situation.pending) {
                turn.pending = match.situation.pending;
            } else if (word == "undo" || word == "hint" || word == "save") {
                if (!casual) throw InputError(fmt::format("there is no {} in a tournament", word));
                if (casual(word, trim(rest), turn.pending)) return std::nullopt;
            } else if (word == "help" || word == "?") {
                show_help(console, rules, casual != nullptr);
            } else if (word == "board") {
                console.forget_board();
            } else if (word == "moves") {
                console.say(legal_moves_text(turn));
            } else if (!word.empty()) {
                turn.play(parse_move(turn, as_captures(turn, line).value_or(line)));
            }
        } catch (const InputError& error) {
            console.say(error.what());  // Advice on options is of no use at a prompt.
        } catch (const Error& error) {
            console.say(explain(error));
        }
    }
    return turn.game.moves().back();
}

}  // namespace moulin::tools
