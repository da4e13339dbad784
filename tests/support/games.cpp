#include "tests/support/games.hpp"

#include <algorithm>
#include <random>
#include <string>

#include "game/error.hpp"
#include "game/variants.hpp"

namespace moulin::test {
namespace {

std::vector<std::string> point_names(int points) {
    std::vector<std::string> names;
    names.reserve(points);
    for (int point = 0; point < points; ++point) {
        names.push_back(static_cast<char>('a' + point % 5) + std::to_string(1 + point / 5));
    }
    return names;
}

/// Each line comes with its images under a turn of the points by a fraction of their number.
Board random_board(std::mt19937& random, int points) {
    const std::vector<std::string> names = point_names(points);
    for (;;) {
        const int turns = 1 + static_cast<int>(random() % 4);
        if (points % turns != 0) continue;
        std::vector<std::vector<std::string>> lines;
        for (std::size_t wanted = points / 2 + random() % points; lines.size() < wanted;) {
            std::vector<int> line(random() % 3 == 0 ? 2 : 3);
            for (int& point : line) point = static_cast<int>(random() % points);
            for (int turn = 0; turn < turns; ++turn) {
                lines.emplace_back();
                for (const int point : line) {
                    lines.back().push_back(names[(point + turn * points / turns) % points]);
                }
            }
        }
        try {
            return {names, lines};
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): most lines make no board.
        }
    }
}

}  // namespace

Rules unlimited(std::string_view variant, Metric metric) {
    Rules rules = variant_rules(variant);
    rules.move_limit.reset();
    rules.metric = metric;
    return rules;
}

Rules forked_line(int joint) {
    const std::vector<std::string> names = point_names(26);
    const std::vector<std::string> line(names.begin(), names.end() - 2);
    return {
        "fork", Board(names, {line, {names[23], names[24]}, {names[joint], names[25]}}), {3, 3}};
}

Rules random_rules(unsigned seed, int points, int most_stones) {
    std::mt19937 random(seed);
    Rules rules{"random", random_board(random, points)};
    const int stones = min_stones + static_cast<int>(random() % (most_stones - min_stones + 1));
    rules.stones = {stones, stones};
    rules.flying = random() % 2 == 0;
    rules.slide_while_placing = random() % 3 == 0;
    rules.first_mill_wins = random() % 5 == 0;
    rules.mill_capture = static_cast<MillCapture>(random() % 3);
    rules.full_board = static_cast<FullBoard>(random() % 2);
    rules.move_limit = 1 + static_cast<int>(random() % 12);
    if (random() % 2 == 0) rules.move_limit.reset();
    if (!rules.move_limit && random() % 2 == 0) rules.metric = Metric::end;
    return rules;
}

Rules random_house_rules(unsigned seed, int points, int most_stones) {
    Rules rules = random_rules(seed, points, most_stones);
    std::mt19937 random(~seed);
    const int stones = std::max(rules.stones.white, most_stones - 1);
    rules.stones = {stones, stones};
    if (random() % 3 == 0) {
        rules.stones.black = min_stones + static_cast<int>(random() % (most_stones - 2));
    }
    rules.captures = static_cast<Captures>(random() % 2);
    if (rules.mill_capture != MillCapture::never && random() % 4 != 0) {
        rules.shuttle = Shuttle::banned;
    }
    if (rules.metric == Metric::capture && random() % 2 == 0) {
        rules.endgame_limit = 1 + static_cast<int>(random() % 6);
    }
    rules.fly_at = min_stones + static_cast<int>(random() % 2);
    rules.fly_while_placing = random() % 2 == 0;
    return rules;
}

}  // namespace moulin::test
