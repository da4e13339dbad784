#include "game/drawing.hpp"
#include "game/rules_json.hpp"
#include "game/text.hpp"
#include "indexing/symmetry.hpp"
#include "tests/fuzz/harness.hpp"

void moulin::fuzz::run(std::string_view input) {
    if_accepted([&] { return parse_rules(read_text(bytes_of(input), max_board_file_bytes)); },
                [](const Rules& rules) {
                    require(parse_rules(to_json(rules)) == rules);
                    require(!draw(rules.board, start_position(rules)).empty());
                    const Folding folding = fold(rules.board);
                    require(folding.lane_points.size() <= max_lane_points);
                    require(rules.board.size() - folding.lane_points.size() <= max_key_points);
                    require(std::ssize(folding.symmetries) <= max_symmetries);
                });
}
