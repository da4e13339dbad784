#include "tools/matches/tournament_table.hpp"

#include <fmt/format.h>

#include <algorithm>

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
        "\uFEFF"  // Without a byte-order mark, Excel does not read the names as UTF-8.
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

}  // namespace moulin::tools
