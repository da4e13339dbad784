#include "indexing/impossible_counts.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <string>
#include <utility>

#include "game/notation.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

std::string holding_of(const Position& position, Color color) {
    const Side side = position.side(color);
    std::string text =
        fmt::format("{} has {}", name_of(color), counted(side.total(), "stone", "stones"));
    if (side.in_hand > 0) text += fmt::format(", {} of them in hand", side.in_hand);
    return text;
}

/// The colour that has lost more stones than it could have; a side's third stone is the first that
/// can capture.
Color most_robbed(const Rules& rules, const Position& position) {
    const auto excess = [&](Color color) {
        const int lost = stones_of(rules, color) - position.side(color).total();
        const int placed_against =
            stones_of(rules, other(color)) - position.side(other(color)).in_hand;
        return std::pair(lost - placed_against, lost);
    };
    return excess(Color::black) > excess(Color::white) ? Color::black : Color::white;
}

InputError cause_of(const SectorGraph& graph, const Position& position) {
    const Rules& rules = graph.rules();
    const auto word = [](Color color) { return std::string(to_string(color)); };
    using std::to_string;
    for (const Color color : {Color::white, Color::black}) {
        const int count = position.side(color).total();
        // Either colour may have had the greater share of a handicap, but not both.
        const int fewer = std::min(rules.stones.white, rules.stones.black);
        const bool other_had_more = count > fewer && position.side(other(color)).total() > fewer;
        const int most =
            other_had_more ? stones_of(rules, color) : fewer + std::abs(handicap(rules));
        if (count <= most) continue;
        return {fmt::format("{}; the most is {}", holding_of(position, color), most),
                "too_many_stones",
                {{"color", word(color)}, {"count", to_string(count)}, {"most", to_string(most)}}};
    }
    if (graph.contains(mirror(sector_of(position)))) {
        const Color color = other(position.to_move);
        return {fmt::format("it must be {}'s move", name_of(color)),
                "wrong_turn",
                {{"color", word(color)}}};
    }
    for (const Color color : {Color::white, Color::black}) {
        const int least = rules.first_mill_wins ? stones_of(rules, color) : min_stones;
        const int count = position.side(color).total();
        if (count >= least) continue;
        return {fmt::format("{}; the least is {}", holding_of(position, color), least),
                "too_few_stones",
                {{"color", word(color)}, {"count", to_string(count)}, {"least", to_string(least)}}};
    }
    const int white = position.side(Color::white).in_hand;
    const int black = position.side(Color::black).in_hand;
    if (!rules.slide_while_placing && std::abs(white - black) > 1 + std::abs(handicap(rules))) {
        return {fmt::format("White has {} in hand and Black {}, but the sides place in turn", white,
                            black),
                "uneven_hands",
                {{"white", to_string(white)}, {"black", to_string(black)}}};
    }
    const Color color = most_robbed(rules, position);
    const int lost = stones_of(rules, color) - position.side(color).total();
    return {fmt::format("{} is {} short, and the game cannot have come to that by now",
                        name_of(color), counted(lost, "stone", "stones")),
            "too_many_captures",
            {{"color", word(color)}, {"count", to_string(lost)}}};
}

}  // namespace

std::optional<Position> nearest_possible(const SectorGraph& graph, const Position& position) {
    std::optional<Position> nearest;
    int least_change = 0;
    for (const Position& turned : {position, with_other_to_move(position)}) {
        for (const Sector sector : graph.sectors()) {
            Position cured = turned;
            cured.mover.in_hand = sector.hand_mover;
            cured.opponent.in_hand = sector.hand_opponent;
            if (sector_of(cured) != sector) continue;
            // Changing the turn counts as less than moving one stone into or out of a hand.
            const int change = (cured.to_move != position.to_move ? 1 : 0) +
                               2 * std::abs(cured.mover.in_hand - turned.mover.in_hand) +
                               2 * std::abs(cured.opponent.in_hand - turned.opponent.in_hand);
            if (nearest && change >= least_change) continue;
            nearest = cured;
            least_change = change;
        }
    }
    return nearest;
}

InputError impossible_counts(const SectorGraph& graph, const Position& position) {
    const InputError cause = cause_of(graph, position);
    std::string text = fmt::format("these counts cannot arise: {}", cause.what());
    if (const auto cure = nearest_possible(graph, position)) {
        text += fmt::format("; the nearest position that can is \"{}\"",
                            to_string(graph.rules().board, *cure));
    }
    return {text, cause.code(), cause.arguments()};
}

}  // namespace moulin
