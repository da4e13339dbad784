#include "indexing/impossible_counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "game/bans.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

std::string word(Color color) {
    return std::string(to_string(color));
}

/// The error for a side with more stones than the "most", or fewer than the "least".
InputError past_bound(const Position& position, Color color, const std::string& name, int bound) {
    const Side side = position.side(color);
    const std::string in_hand = fmt::format(", {} of them in hand", side.in_hand);
    return {fmt::format("{} has {}{}; the {} is {}", name_of(color),
                        counted(side.total(), "stone", "stones"), side.in_hand > 0 ? in_hand : "",
                        name, bound),
            side.total() > bound ? "too_many_stones" : "too_few_stones",
            {{"color", word(color)},
             {"count", std::to_string(side.total())},
             {name, std::to_string(bound)}}};
}

/// The stones that a side began with. The board may show that a handicap has changed colours.
int starting_stones(const Rules& rules, const Position& position, Color color) {
    const auto fits = [&](Color of_white) {
        return position.side(Color::white).total() <= stones_of(rules, of_white) &&
               position.side(Color::black).total() <= stones_of(rules, other(of_white));
    };
    const bool exchanged = !fits(Color::white) && fits(Color::black);
    return stones_of(rules, exchanged ? other(color) : color);
}

/// The error for a side that has more stones than any game gives it, or fewer than any leaves it.
std::optional<InputError> wrong_total(const Rules& rules, const Position& position) {
    const auto [fewer, more] = std::minmax(rules.stones.white, rules.stones.black);
    for (const Color color : {Color::white, Color::black}) {
        const int count = position.side(color).total();
        // Either colour may have had the greater share of a handicap, but not both.
        const bool other_had_more = position.side(other(color)).total() > fewer;
        const int most = other_had_more ? stones_of(rules, color) : more;
        if (count > most && count > fewer) return past_bound(position, color, "most", most);
    }
    for (const Color color : {Color::white, Color::black}) {
        const int least =
            rules.first_mill_wins ? starting_stones(rules, position, color) : min_stones;
        if (position.side(color).total() < least)
            return past_bound(position, color, "least", least);
    }
    return std::nullopt;
}

InputError cause_of(const SectorGraph& graph, const Position& position) {
    const Rules& rules = graph.rules();
    if (graph.contains(mirror(sector_of(position)))) {
        const Color color = other(position.to_move);
        return {fmt::format("it must be {}'s move", name_of(color)),
                "wrong_turn",
                {{"color", word(color)}}};
    }
    if (auto error = wrong_total(rules, position)) return *error;

    const auto hand = [&](Color color) { return position.side(color).in_hand; };
    const auto placed = [&](Color color) {
        return starting_stones(rules, position, color) - hand(color);
    };
    const auto lost = [&](Color color) {
        return placed(color) - position.side(color).stones.size();
    };
    // With the same hands, and either side to move.
    const auto arises_after_losing = [&](int white, int black) {
        const Sector sector{placed(Color::white) - white, placed(Color::black) - black,
                            hand(Color::white), hand(Color::black)};
        return graph.contains(sector) || graph.contains(mirror(sector));
    };
    if (std::abs(placed(Color::white) - placed(Color::black)) > 1 && !arises_after_losing(0, 0)) {
        return {fmt::format("White has {} in hand and Black {}, so they have placed {} and {}, but "
                            "the sides place in turn",
                            hand(Color::white), hand(Color::black), placed(Color::white),
                            placed(Color::black)),
                "uneven_hands",
                {{"white", std::to_string(hand(Color::white))},
                 {"black", std::to_string(hand(Color::black))},
                 {"white_placed", std::to_string(placed(Color::white))},
                 {"black_placed", std::to_string(placed(Color::black))}}};
    }
    const bool white_can = lost(Color::white) == 0 || arises_after_losing(lost(Color::white), 0);
    const Color color = white_can && lost(Color::black) > 0 ? Color::black : Color::white;
    return {fmt::format("{} is {} short, and the game cannot have come to that by now",
                        name_of(color), counted(lost(color), "stone", "stones")),
            "too_many_captures",
            {{"color", word(color)}, {"count", std::to_string(lost(color))}}};
}

/// The diagram with these hands and this turn, less the bans that they rule out, if it can arise.
std::optional<Diagram> if_possible(const SectorGraph& graph, const Diagram& diagram, Color to_move,
                                   int white_hand, int black_hand) {
    const Rules& rules = graph.rules();
    Position position{{}, {}, to_move, diagram.position.quiet_plies};
    position.side(Color::white) = {diagram.position.side(Color::white).stones, white_hand};
    position.side(Color::black) = {diagram.position.side(Color::black).stones, black_hand};
    for (const Color color : {Color::white, Color::black}) {
        if (const auto& ban = diagram.position.ban(color)) impose_ban(rules, position, color, *ban);
    }
    Position before = position;
    if (diagram.owed > 0) {
        if (wrong_total(rules, position)) return std::nullopt;
        try {
            before = before_the_mill(rules, position, diagram.owed).position;
        } catch (const InputError&) {
            return std::nullopt;
        }
    }
    if (!graph.contains(sector_of(before))) return std::nullopt;
    return Diagram{position, diagram.owed};
}

/// The same stones on the board, with the least change of hands and turn that lets them arise.
std::optional<Diagram> nearest_diagram(const SectorGraph& graph, const Diagram& diagram) {
    const Position& position = diagram.position;
    const int most = std::max(graph.rules().stones.white, graph.rules().stones.black);
    std::optional<Diagram> nearest;
    int least_change = 0;
    for (const Color to_move : {position.to_move, other(position.to_move)}) {
        for (int white = 0; white <= most; ++white) {
            for (int black = 0; black <= most; ++black) {
                // Changing the turn counts as less than moving one stone into or out of a hand.
                const int change = (to_move != position.to_move ? 1 : 0) +
                                   2 * std::abs(white - position.side(Color::white).in_hand) +
                                   2 * std::abs(black - position.side(Color::black).in_hand);
                if (nearest && change >= least_change) continue;
                if (const auto cured = if_possible(graph, diagram, to_move, white, black)) {
                    nearest = cured;
                    least_change = change;
                }
            }
        }
    }
    return nearest;
}

}  // namespace

InputError impossible_counts(const SectorGraph& graph, const Position& position) {
    const InputError cause = cause_of(graph, position);
    std::string text = fmt::format("these counts cannot arise: {}", cause.what());
    if (const auto cure = nearest_diagram(graph, {position})) {
        text += fmt::format("; the nearest position that can is \"{}\"",
                            to_string(graph.rules().board, cure->position));
    }
    return {text, cause.code(), cause.arguments()};
}

Diagram diagram_of(const Setup& setup) {
    Diagram diagram{setup.standing(), setup.owed};
    diagram.position.quiet_plies = setup.position.quiet_plies;
    return diagram;
}

std::optional<InputError> why_impossible(const SectorGraph& graph, const Diagram& diagram) {
    const auto& [position, owed] = diagram;
    std::optional<Setup> begun;
    try {
        if (owed > 0) begun = before_the_mill(graph.rules(), position, owed);
        graph.check(begun ? begun->position : position);
        return std::nullopt;
    } catch (const InputError& error) {
        if (!begun) return error;
    }
    // The counts before the mill are not those on the board, so their error would not fit it.
    return wrong_total(graph.rules(), position)
        .value_or(InputError(fmt::format("with these counts {} cannot just have closed a mill",
                                         name_of(position.to_move)),
                             "owes_out_of_turn", {{"color", word(position.to_move)}}));
}

std::vector<Diagram> cures_for(const SectorGraph& graph, const Diagram& diagram) {
    const Position& position = diagram.position;
    const int owed = diagram.owed;
    const std::optional<Diagram> nearest = nearest_diagram(graph, diagram);
    if (!nearest) return owed > 0 ? cures_for(graph, {position, owed - 1}) : std::vector<Diagram>();

    const auto keeps_hand = [&](Color color) {
        return nearest->position.side(color) == position.side(color);
    };
    const bool keeps_hands = keeps_hand(Color::white) && keeps_hand(Color::black);
    const std::optional<Diagram> endgame = if_possible(graph, diagram, position.to_move, 0, 0);
    if (!endgame || endgame == nearest ||
        (keeps_hands && nearest->position.to_move == position.to_move)) {
        return {*nearest};
    }
    // Hands that hold just the stones that are not on the board were probably never thought about.
    const bool all_there = position.mover.total() + position.opponent.total() ==
                           graph.rules().stones.white + graph.rules().stones.black;
    if (all_there && !keeps_hands) return {*endgame, *nearest};
    return {*nearest, *endgame};
}

}  // namespace moulin
