#include "tools/terminal/console.hpp"

#include <fmt/format.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "game/drawing.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"
#include "tools/terminal/position_words.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/standard_streams.hpp"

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

/// Such as "[0:27] ", always of one width, so that it can be drawn over.
std::string clock_face(const Clock& clock) {
    if (!clock.limit()) return "";
    const auto seconds = [](Duration time) {
        return std::chrono::ceil<std::chrono::seconds>(time).count();
    };
    const auto left = seconds(*clock.remaining());
    const std::size_t width = std::to_string(seconds(*clock.limit()) / 60).size();
    return fmt::format("[{:{}}:{:02}] ", left / 60, width, left % 60);
}

std::string counts(const Position& position, Color color) {
    const Side side = position.side(color);
    return fmt::format("{}: {} on the board{}.", name_of(color), side.stones.size(),
                       side.in_hand > 0 ? fmt::format(", {} in hand", side.in_hand) : "");
}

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

Console::Console(std::FILE* output)
    : output_(output),
      interactive_(::isatty(STDIN_FILENO) == 1),
      can_redraw_(interactive_ && can_redraw(::fileno(output))),
      lines_(timed_input(STDIN_FILENO, clock_, [this] { redraw_clock(); })) {}

void Console::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), output_) < text.size() ||
        std::fflush(output_) != 0) {
        write_failure_ = {errno, std::generic_category()};
    }
}

void Console::say(std::string_view line) {
    write(fmt::format("{}\n", line));
}

void Console::show(const Rules& rules, const Setup& setup) {
    if (shown_ == setup) return;
    shown_ = setup;
    const Position position = setup.standing();
    say(fmt::format("\n{}\n{}  {}", draw(rules.board, position), counts(position, Color::white),
                    counts(position, Color::black)));
    const std::optional<int> limit = move_limit_in(rules, position);
    if (limit && !setup.pending && position.quiet_plies > 0) {
        say(fmt::format("Plies with no capture: {} of {}.", position.quiet_plies, *limit));
    }
    const auto ban = ban_notice(rules.board, position, position.to_move);
    if (ban && !setup.pending) say(*ban);
}

void Console::redraw_clock() {
    if (!can_redraw_ || face_ == clock_face(clock_)) return;
    face_ = clock_face(clock_);
    // Saves and restores the cursor, which leaves what is being typed alone.
    write(fmt::format("\0337\r{}\0338", face_));
}

std::string Console::ask(std::string_view prompt, const Clock& clock) {
    clock_ = clock;
    face_ = clock_face(clock);
    write(fmt::format("{}{} ", face_, prompt));
    try {
        if (const auto line = lines_.next()) {
            if (!interactive_) say(printable(*line));
            return std::string(trim(*line));
        }
    } catch (const Concession&) {
        // The prompt is ended first, and the caller reads the clock.
    }
    // A half-typed move must not reach the next prompt.
    if (interactive_) ::tcflush(STDIN_FILENO, TCIFLUSH);
    say("");
    return "quit";
}

std::optional<Move> Console::ask_turn(std::string_view name, const Match& match,
                                      const CasualCommands& casual) {
    const Clock clock(match.move_time);
    const Rules& rules = match.game().rules();
    // Reading a move needs no history, and to copy it each turn would take quadratic time.
    Situation turn(rules, match.situation.setup());
    while (turn.game.moves().empty()) {
        show(rules, turn.setup());
        try {
            const std::string line = ask(prompt_for(name, turn), clock);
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
                show_help(*this, rules, casual != nullptr);
            } else if (word == "board") {
                forget_board();
            } else if (word == "moves") {
                say("Legal moves:" + legal_moves_text(turn));
            } else if (!word.empty()) {
                turn.play(parse_move(turn, as_captures(turn, line).value_or(line)));
            }
        } catch (const InputError& error) {
            say(error.what());  // Advice on options is of no use at a prompt.
        } catch (const Error& error) {
            say(explain(error));
        }
    }
    return turn.game.moves().back();
}

}  // namespace moulin::tools
