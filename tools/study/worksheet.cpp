#include "tools/study/worksheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/picture.hpp"
#include "game/text.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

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

}  // namespace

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

}  // namespace moulin::tools
