#include "api/json/standings_json.hpp"

#include <utility>

#include "game/words.hpp"

namespace moulin::api {

Json standings_json(std::span<const std::string> names, std::span<const FinishedGame> games) {
    Json rows = Json::array();
    for (const Standing& row : standings(names.size(), games)) {
        Json& object = rows.emplace_back(Json{{"rank", row.rank},
                                              {"name", names[row.player]},
                                              {"points", row.points()},
                                              {"games", row.games()},
                                              {"wins", row.wins},
                                              {"draws", row.draws},
                                              {"losses", row.losses},
                                              {"head_to_head", row.head_to_head},
                                              {"sonneborn_berger", row.sonneborn_berger},
                                              {"mistakes", row.mistakes},
                                              {"forfeits", row.forfeits}});
        for (const Color color : {Color::white, Color::black}) {
            const std::string side(to_string(color));
            const Results& results = row.by_color[static_cast<std::size_t>(color)];
            object[side + "_wins"] = results.wins;
            object[side + "_draws"] = results.draws;
            object[side + "_losses"] = results.losses;
        }
    }
    Json match;
    if (names.size() == 2 && !games.empty()) {
        const auto [score, low, high] = match_score(games);
        match = {{"name", names[0]},
                 {"opponent", names[1]},
                 {"score", score},
                 {"low", low},
                 {"high", high}};
    }
    return {{"standings", std::move(rows)}, {"match", std::move(match)}};
}

}  // namespace moulin::api
