#include <fmt/format.h>

#include <algorithm>

#include "analysis/puzzles/recorded_puzzles.hpp"
#include "api/json/puzzle_json.hpp"
#include "game/drawing.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"
#include "play/self_play.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/shared_options.hpp"
#include "tools/study/game_files.hpp"
#include "tools/study/worksheet.hpp"
#include "tools/terminal/position_words.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

void print_puzzle(const Rules& rules, const Puzzle& puzzle, std::size_t number) {
    const Position& position = puzzle.position;
    fmt::print("{}Puzzle {}: {}\n\n{}\n{}\n", number > 1 ? "\n" : "", number,
               describe_task(rules, puzzle), draw(rules.board, position),
               to_string(rules.board, position));
    for (const Color color : {position.to_move, other(position.to_move)}) {
        if (const auto ban = ban_notice(rules.board, position, color)) fmt::print("{}\n", *ban);
    }
    fmt::print("Solution: {}\n", to_string(rules.board, puzzle.solution));
    if (puzzle.recorded) fmt::print("{}.\n", describe_origin(rules.board, puzzle));
}

struct Puzzles {
    RuleOptions rule_options;
    PuzzleOptions options;
    Notation notation = Notation::automatic;
    std::vector<std::string> files;
    std::optional<int> plies;
    std::optional<std::uint64_t> count;
    bool missed = false;
    bool json = false;
    bool html = false;

    void declare(Command& command) {
        command.option("--plies", "N", plies,
                       "The distance of the win, or while placing its forced gain (default: 5; "
                       "with --from, any)");
        command.option("--count", "N", count, "How many puzzles (default: 10; with --from, all)");
        command.option("--from", "FILE", files,
                       "Take them from these recorded games, or folders of them");
        command.flag("--missed", missed, "With --from, only where another move was played");
        command.option("--seed", "N", options.seed,
                       "The same seed gives the same puzzles (default: 0)");
        declare_sectors(command, options.sectors,
                        "Take them from the boards of these, such as 4-3 or 2-2-7-7");
        command.option("--tries", "N", options.tries,
                       "Positions to look at before giving up (default: 1000000)");
        command.flag("--json", json, "Print one JSON object a puzzle");
        command.flag("--html", html, "Print a worksheet for A4, with the answers at the end");
        declare_notation(command, notation);
        rule_options.declare(command);
        command.refuse_without("--from", {"--notation"});
        command.refuse_with("--from", {"--seed", "--tries", "--sector"});
    }

    [[nodiscard]] Status run() {
        refuse_together({{"--json", json}, {"--html", html}});
        if (!files.empty()) return take_from_records();
        if (missed) throw InputError("--missed needs --from");
        options.plies = plies.value_or(options.plies);
        options.count = count.value_or(options.count);
        const Database database = rule_options.open(many_games_cache_bytes);
        ProgressDisplay display("puzzles found", options.count);
        options.on_puzzle = [&] { display.add(); };
        const std::vector<Puzzle> puzzles =
            find_puzzles(database, options, quick_games(database.rules(), options.seed));
        display.end();
        print(database.rules(), puzzles);
        const auto from_boards =
            std::ranges::count(puzzles, Puzzle::Source::board, &Puzzle::source);
        if (from_boards > 0 && options.sectors.empty()) {
            print_message(
                fmt::format("the games gave too few puzzles of this length; from puzzle {} on "
                            "they are boards of the database, which may not arise in play",
                            std::ssize(puzzles) - from_boards + 1));
        }
        if (puzzles.size() < options.count) {
            print_message(fmt::format("found {} of {} puzzles; more --tries may find others",
                                      puzzles.size(), options.count));
        }
        return Status::success;
    }

    [[nodiscard]] Status take_from_records() const {
        const RecordedPuzzleOptions wanted{count.value_or(PuzzleOptions::max_count), plies, missed};
        check_puzzle_request(wanted.count, plies.value_or(1));
        GameFiles games(rule_options, notation, call(), "--from ");
        std::optional<RecordedPuzzles> found;
        const Rules* rules = nullptr;
        GameFiles::Visitor visitor{[&](const Database& /*database*/, const FiledGame& game) {
            found->add(game.record, game.file, game.number);
        }};
        visitor.begin = [&](const Database& database) {
            found.emplace(database, wanted);
            rules = &database.rules();
        };
        visitor.has_enough = [&] { return found && found->is_full(); };
        const Status status = games.read(files, visitor);
        if (!found) return status;
        print(*rules, found->puzzles());
        if (found->is_full() && !count) {
            print_message(
                fmt::format("stopped at the limit of {} puzzles", found->puzzles().size()));
        } else if (found->puzzles().size() < count.value_or(1) && status == Status::success) {
            print_message(fmt::format("the games hold {}", counted(std::ssize(found->puzzles()),
                                                                   "such puzzle", "such puzzles")));
        }
        return status;
    }

    /// This command with its own options, for a remedy.
    [[nodiscard]] std::string call() const {
        std::string words = "puzzles";
        if (plies) words += fmt::format(" --plies {}", *plies);
        if (count) words += fmt::format(" --count {}", *count);
        if (missed) words += " --missed";
        if (json || html) words += json ? " --json" : " --html";
        return words;
    }

    void print(const Rules& rules, const std::vector<Puzzle>& puzzles) const {
        if (html && !puzzles.empty()) return print_worksheet(rules, puzzles);
        for (std::size_t i = 0; i < puzzles.size(); ++i) {
            if (json) {
                fmt::print("{}\n", api::to_line(api::puzzle_json(rules, puzzles[i])));
            } else {
                print_puzzle(rules, puzzles[i], i + 1);
            }
        }
    }
};

}  // namespace

void add_puzzles(CommandLine& line) {
    line.add<Puzzles>("puzzles", "Find positions in which just one move wins or holds");
}

}  // namespace moulin::tools
