#include "tools/terminal/person.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "game/drawing.hpp"
#include "game/error.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {
namespace {

constexpr std::string_view move_help =
    R"(Type a point to place a stone, or two joined by a dash to move one. After a mill,
add x and the stone you take, or wait to be asked.)";

constexpr std::string_view each_mill_help =
    "Two mills at once take two stones, each with its own x.";

constexpr std::string_view ban_help =
    "A stone that leaves one mill to close another may not go straight back.";

constexpr std::string_view common_help = R"(
  moves        list the legal moves
  board        show the board again
  resign       give this game up
  quit         leave)";

constexpr std::string_view casual_help = R"(  hint         show the best move
  undo         take your last move back
  save [FILE]  write the record)";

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

class Person : public Contestant {
public:
    Person(std::string name, Console& console, std::optional<CasualCommands> casual)
        : name_(std::move(name)), console_(&console), casual_(std::move(casual)) {}

    [[nodiscard]] Kind kind() const override { return Kind::person; }

    Reply reply(const Situation& given, const Clock& clock) override {
        const Game& game = given.game;
        given_pending_ = given.pending;
        // Reading a move needs no history, and to copy it each turn would take quadratic time.
        for (Situation situation(game.rules(), given.setup());;) {
            console_->show(game.rules(), situation.setup());
            try {
                const std::optional<std::string> line = console_->ask(prompt(situation), clock);
                if (clock.expired()) return Concession{Forfeit::time};
                if (!line) return Request::adjourn;
                if (auto reply = run_line(trim(*line), situation)) return *reply;
            } catch (const InputError& error) {
                console_->say(error.what());  // Advice on options is of no use at a prompt.
            } catch (const Error& error) {
                console_->say(explain(error));
            }
        }
    }

private:
    [[nodiscard]] std::string prompt(const Situation& situation) const {
        const std::string_view color = name_of(situation.game.position().to_move);
        if (!situation.pending) return fmt::format("{} ({})>", name_, color);
        const int next = situation.pending->victims().size() + 1;
        const int all = next - 1 + situation.setup().owed;
        return fmt::format("{} ({}), take which stone{}?>", name_, color,
                           all > 1 ? fmt::format(" ({} of {})", next, all) : "");
    }

    /// None if the turn goes on.
    std::optional<Reply> run_line(std::string_view line, Situation& situation) {
        std::string_view rest = line;
        const std::string word = to_lower(take_word(rest));
        if (word == "quit" || word == "exit") return Request::adjourn;
        if (word == "resign") return Concession{Forfeit::resignation};
        if (word == "undo" || word == "hint" || word == "save") {
            return run_casual(word, trim(rest), situation);
        }
        if (word == "help" || word == "?") {
            help(situation.game.rules());
        } else if (word == "board") {
            console_->forget_board();
        } else if (word == "moves") {
            list_moves(situation);
        } else if (!word.empty()) {
            return move(line, situation);
        }
        return std::nullopt;
    }

    std::optional<Reply> run_casual(const std::string& word, std::string_view file,
                                    Situation& situation) {
        if (!casual_) throw InputError(fmt::format("there is no {} in a tournament", word));
        if (word == "hint") casual_->hint(situation.pending);
        if (word == "save") casual_->save(file);
        if (word == "undo" && std::exchange(situation.pending, given_pending_) == given_pending_) {
            return Request::take_back;
        }
        return std::nullopt;
    }

    static std::optional<Reply> move(std::string_view text, Situation& situation) {
        const std::string typed(text);
        situation.play(parse_move(situation, as_captures(situation, typed).value_or(typed)));
        if (situation.pending) return std::nullopt;
        return situation.game.moves().back();
    }

    void help(const Rules& rules) {
        console_->say(fmt::format("\n{}\n{}", draw(rules.board), move_help));
        if (rules.captures == Captures::each_mill) console_->say(each_mill_help);
        if (rules.shuttle == Shuttle::banned) console_->say(ban_help);
        console_->say(common_help);
        if (casual_) console_->say(casual_help);
    }

    void list_moves(const Situation& situation) {
        std::string list = "Legal moves:";
        for (const Move& move : situation.legal_moves()) {
            list += ' ' + to_string(situation.game.rules().board, situation.setup(), move);
        }
        console_->say(list);
    }

    std::string name_;
    Console* console_;
    std::optional<CasualCommands> casual_;
    std::optional<Move> given_pending_;  ///< The part of this turn that a record has played.
};

}  // namespace

std::unique_ptr<Contestant> make_person(std::string name, Console& console,
                                        std::optional<CasualCommands> casual) {
    return std::make_unique<Person>(std::move(name), console, std::move(casual));
}

}  // namespace moulin::tools
