#include "tools/study/summary_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/review.hpp"
#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {
namespace {

void print_players(const std::vector<PlayerSummary>& players) {
    // One very long name is not to push all the rows apart.
    constexpr std::size_t widest = 40;
    std::size_t width = width_of("Player");
    for (const PlayerSummary& player : players) {
        width = std::max(width, std::min(width_of(printable(player.name)), widest));
    }
    const auto percent = [](std::optional<double> share) {
        return share ? fmt::format("{:.1f}%", 100 * *share) : "-";
    };
    fmt::print(
        "{:{}}   Taken  Chances  Mistakes  Placing   Moving   Flying  Games    Moves    Kept\n",
        "Player", width);
    for (const PlayerSummary& player : players) {
        fmt::print("{:{}} {:>7} {:8} {:9} {:8} {:6} {:8} {:>7}\n", printable(player.name), width,
                   percent(player.taken()), player.chances, player.mistakes(),
                   fmt::join(player.mistakes_by_phase, " "), player.games, player.moves,
                   percent(player.kept()));
    }
}

void print_pitfall(const Board& board, const Pitfall& pitfall) {
    std::vector<std::string> played;
    played.reserve(pitfall.played.size());
    for (const auto& [move, outcome, times] : pitfall.played) {
        played.push_back(fmt::format("{}{}{}", to_string(board, move),
                                     mistake_mark(pitfall.outcome, outcome),
                                     times > 1 ? fmt::format(" ({} times)", times) : ""));
    }
    fmt::print(
        "\n{} in {}\n  First: game {} of {}, ply {}\n  Played: {}\n  {} keeps the {} with {}.\n",
        counted(static_cast<std::int64_t>(pitfall.mistakes), "mistake", "mistakes"),
        to_string(board, pitfall.position), pitfall.first.game, pitfall.first.file,
        pitfall.first.ply, fmt::join(played, ", "), name_of(pitfall.position.to_move),
        to_string(pitfall.outcome),
        list_choices(board, {pitfall.position, std::nullopt}, pitfall.best));
}

}  // namespace

void print_summary(const Summary& summary, std::size_t positions) {
    const std::vector<Pitfall> pitfalls = summary.pitfalls(positions);
    fmt::print("{}. Rules: {}.\n",
               counted(static_cast<std::int64_t>(summary.games()), "game", "games"),
               describe(summary.rules()));
    fmt::print(
        "A mistake throws away a win or a draw. A chance is a turn at which one could be "
        "made.\n\n");
    print_players(summary.players());
    if (!pitfalls.empty())
        fmt::print("\nWhere most went wrong, with symmetric positions merged:\n");
    for (const Pitfall& pitfall : pitfalls) print_pitfall(summary.rules().board, pitfall);
}

void print_summary_tsv(const Summary& summary) {
    const auto decimal = [](std::optional<double> share) {
        return share ? fmt::format("{:.4f}", *share) : "";
    };
    fmt::print("name\tgames\tmoves\tkept\tmistakes\tplacing\tmoving\tflying\tchances\ttaken\n");
    for (const PlayerSummary& player : summary.players()) {
        fmt::print("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", tsv_text(player.name), player.games,
                   player.moves, decimal(player.kept()), player.mistakes(),
                   fmt::join(player.mistakes_by_phase, "\t"), player.chances,
                   decimal(player.taken()));
    }
}

}  // namespace moulin::tools
