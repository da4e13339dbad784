#include "tools/matches/tournament_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/text.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {

std::string standings_table(std::span<const Standing> rows, std::span<const Entrant> entrants) {
    std::size_t width = width_of("Player");
    for (const Entrant& entrant : entrants) width = std::max(width, width_of(entrant.name));
    std::string table = fmt::format(
        "Rank  {:{}}  Points   Won  Drawn  Lost     H2H         SB  Mistakes  Forfeits\n", "Player",
        width);
    for (const Standing& row : rows) {
        table += fmt::format("{:4}  {:{}} {:7.1f} {:5} {:6} {:5} {:7.1f} {:10.2f} {:9} {:9}\n",
                             row.rank, entrants[row.player].name, width, row.points(), row.wins,
                             row.draws, row.losses, row.head_to_head, row.sonneborn_berger,
                             row.mistakes, row.forfeits);
    }
    return table;
}

std::string standings_csv(std::span<const Standing> rows, std::span<const Entrant> entrants) {
    std::string csv =
        "rank,name,points,games,wins,draws,losses,head_to_head,sonneborn_berger,mistakes,"
        "forfeits\n";
    for (const Standing& row : rows) {
        csv += fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n", row.rank,
                           csv_text(entrants[row.player].name), row.points(), row.games(), row.wins,
                           row.draws, row.losses, row.head_to_head, row.sonneborn_berger,
                           row.mistakes, row.forfeits);
    }
    return csv;
}

std::size_t games_counted_in(std::string_view csv) {
    constexpr int games_column_from_end = 8;  // A name may hold commas.
    std::size_t sides = 0;
    while (!csv.empty()) {
        std::string_view row = take_line(csv);
        for (int i = 1; i < games_column_from_end; ++i) row = row.substr(0, row.rfind(','));
        sides += std::max(to_int(row.substr(row.rfind(',') + 1)).value_or(0), 0);
    }
    return sides / 2;
}

}  // namespace moulin::tools
