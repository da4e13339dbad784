#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "analysis/puzzles/puzzles.hpp"
#include "api/json/study_json.hpp"
#include "game/drawing.hpp"
#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "play/self_play.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/shared_options.hpp"
#include "tools/study/game_files.hpp"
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

constexpr std::size_t puzzles_on_sheet = 6;

// The sizes leave room for a third line in each task.
constexpr std::string_view worksheet_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Mill puzzles</title>
<style>
@page { size: A4; margin: 12mm 15mm; }
body { font: 10pt/1.3 sans-serif; color: #000; background: #fff; max-width: 180mm; margin: auto; }
h1 { font-size: 14pt; margin: 0 0 1mm; }
header p { font-size: 8.5pt; margin: 0 0 3mm; }
section + section { break-before: page; }
.puzzles { display: grid; grid-template-columns: 1fr 1fr; gap: 3mm 8mm; }
figure { margin: 0; display: flex; flex-direction: column; break-inside: avoid; }
figcaption { font-size: 9pt; flex: 1; }
svg { width: 100%; height: 62mm; font-size: 17px; }
svg rect { fill: none; }
.blank { margin: 0; padding-top: 1.5mm; border-bottom: 0.2mm dotted; font-size: 9pt; }
ol { margin: 2mm 0; padding-left: 14mm; }
li { margin-bottom: 1.5mm; break-inside: avoid; overflow-wrap: anywhere; }
li span { white-space: nowrap; }
small { display: block; }
@media screen { body { padding: 4mm; } section { margin-bottom: 12mm; } }
@media screen and (max-width: 30em) { .puzzles { grid-template-columns: 1fr; } }
</style>
)";

/// For the content of an element, not for an attribute.
std::string escaped(std::string_view text) {
    std::string markup;
    for (const char letter : printable(text)) {
        switch (letter) {
            case '&': markup += "&amp;"; break;
            case '<': markup += "&lt;"; break;
            case '>': markup += "&gt;"; break;
            default: markup += letter;
        }
    }
    return markup;
}

void print_task(const Rules& rules, const Puzzle& puzzle, std::size_t number) {
    fmt::print(
        "<figure><figcaption><b>{}.</b> {}.</figcaption>\n{}\n"
        "<p class=\"blank\">Move:</p></figure>\n",
        number, describe_task(rules, puzzle), draw_svg(Situation(Game(rules, puzzle.position))));
}

void print_solution(const Board& board, Puzzle puzzle) {
    // A worksheet is handed out, and its maker's folders are private.
    if (auto& ply = puzzle.recorded) ply->file = std::filesystem::path(ply->file).filename();
    std::string line = fmt::format("<b>{}</b>", to_string(board, puzzle.solution.front()));
    for (const Move& move : std::span(puzzle.solution).subspan(1)) {
        line += fmt::format(" <span>{}</span>", to_string(board, move));
    }
    fmt::print("<li data-position=\"{}\">{}<small>{}</small></li>\n",
               to_string(board, puzzle.position), line, escaped(describe_origin(board, puzzle)));
}

/// Prints one HTML file that needs no other: six puzzles to a sheet of A4, and then the answers
/// from the top of a new sheet.
void print_worksheet(const Rules& rules, const std::vector<Puzzle>& puzzles) {
    fmt::print("{}", worksheet_head);
    for (std::size_t first = 0; first < puzzles.size(); first += puzzles_on_sheet) {
        fmt::print(
            "<section><header><h1>Mill puzzles</h1>\n<p>Only one move does the task. A ply "
            "is one side's turn. Rules: {}.</p></header>\n<div class=\"puzzles\">\n",
            escaped(describe(rules)));
        for (std::size_t i = first; i < std::min(first + puzzles_on_sheet, puzzles.size()); ++i) {
            print_task(rules, puzzles[i], i + 1);
        }
        fmt::print("</div></section>\n");
        check_output();
    }
    fmt::print("<section><h1>Answers</h1>\n<ol>\n");
    for (const Puzzle& puzzle : puzzles) print_solution(rules.board, puzzle);
    fmt::print("</ol></section>\n</html>\n");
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
        const auto take = [&](auto&, auto& game) {
            found->add(game.record, game.file, game.number);
        };
        const auto begin = [&](const Database& database) { found.emplace(database, wanted); };
        const auto has_enough = [&] { return found && found->is_full(); };
        const Status status = games.read(files, {take, begin, nullptr, has_enough});
        if (!found) return status;
        const std::vector<Puzzle>& puzzles = found->puzzles();
        print(found->rules(), puzzles);
        if (found->is_full() && !count) {
            print_message(fmt::format("stopped at the limit of {} puzzles", puzzles.size()));
        } else if (puzzles.size() < count.value_or(1) && status == Status::success) {
            print_message("the games hold " +
                          counted(std::ssize(puzzles), "such puzzle", "such puzzles"));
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
