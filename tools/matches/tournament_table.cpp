#include "tools/matches/tournament_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "game/text.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {

std::string standings_table(const api::Json& results) {
    std::size_t width = width_of("Player");
    for (const api::Json& row : results.at("standings"))
        width = std::max(width, width_of(row.at("name")));
    std::string table = fmt::format(
        "Rank  {:{}}  Points   Won  Drawn  Lost         As White         As Black     H2H         "
        "SB  Mistakes  Forfeits\n",
        "Player", width);
    for (const api::Json& row : results.at("standings")) {
        const auto number = [&](const std::string& key) { return row.at(key).get<double>(); };
        const auto as = [&](const std::string& side) {
            return fmt::format("+{} ={} -{}", number(side + "_wins"), number(side + "_draws"),
                               number(side + "_losses"));
        };
        table += fmt::format(
            "{:4}  {:{}} {:7.1f} {:5} {:6} {:5} {:>16} {:>16} {:7.1f} {:10.2f} {:9} {:9}\n",
            number("rank"), row.at("name").get<std::string>(), width, number("points"),
            number("wins"), number("draws"), number("losses"), as("white"), as("black"),
            number("head_to_head"), number("sonneborn_berger"), number("mistakes"),
            number("forfeits"));
    }
    if (const api::Json& match = results.at("match"); !match.is_null()) {
        const auto percent = [&](const char* key) { return 100 * match.at(key).get<double>(); };
        table += fmt::format(
            "\n{} scores {:.1f}% against {}; the 95% confidence interval is {:.1f}% to {:.1f}%.\n",
            match.at("name").get<std::string>(), percent("score"),
            match.at("opponent").get<std::string>(), percent("low"), percent("high"));
    }
    return table;
}

std::string standings_csv(const api::Json& results, std::size_t columns) {
    std::string csv;
    for (const api::Json& row : results.at("standings")) {
        std::vector<std::string> keys;
        std::vector<std::string> cells;
        for (auto cell = row.begin(); cell != row.end() && cells.size() < columns; ++cell) {
            keys.push_back(cell.key());
            cells.push_back(cell->is_string() ? csv_text(cell->get<std::string>())
                                              : fmt::to_string(cell->get<double>()));
        }
        if (csv.empty()) csv = fmt::format("{}\n", fmt::join(keys, ","));
        csv += fmt::format("{}\n", fmt::join(cells, ","));
    }
    return csv;
}

std::size_t games_counted_in(std::string_view csv) {
    std::size_t sides = 0;
    while (!csv.empty()) {
        // The name, which may hold commas, ends with the last quote. The points and games follow.
        std::string_view row = take_line(csv);
        row.remove_prefix(row.rfind('"') + 1);
        for (int commas = 0; commas < 2; ++commas) row.remove_prefix(row.find(',') + 1);
        sides += std::max(to_int(row.substr(0, row.find(','))).value_or(0), 0);
    }
    return sides / 2;
}

}  // namespace moulin::tools
