#include "records/rereading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/variants.hpp"
#include "records/dialects/fields.hpp"

namespace moulin {
namespace {

/// The error for `White: b2 d5` above `Black: a7 b4`, if that is how the game begins.
std::optional<InputError> as_lists_of_stones(const RecordBuilder& builder) {
    const Rules& rules = builder.rules();
    Position position = start_position(rules);
    const WrittenStep* last = nullptr;
    int lists = 0;
    bool share_a_line = false;
    for (const WrittenStep& step : builder.steps()) {
        if (!step.is_played()) continue;
        const Token& stone = step.token;
        const std::optional<Point> point = rules.board.find(stone.text);
        const bool goes_on = last != nullptr && last->token.side == stone.side;
        if (!point || !stone.side || (!goes_on && ++lists > 2)) break;
        share_a_line = share_a_line || (goes_on && last->line == step.line);
        position.side(*stone.side).stones |= PointSet(*point);
        last = &step;
    }
    if (!share_a_line) return std::nullopt;
    const int placed = std::max(position.mover.stones.size(), position.opponent.stones.size());
    for (Side* side : {&position.mover, &position.opponent})
        side->in_hand = std::max(side->in_hand - placed, 0);
    const std::string text = to_string(rules.board, position);
    return at_line({"lists of stones give a position, and not a game; write it as '" + text +
                        "', with the side to move and White's and Black's stones in hand after "
                        "the board",
                    "lists_of_stones",
                    {{"position", text}}},
                   last->line);
}

InputError with_fitting_variants(const RecordBuilder& builder, const InputError& fault) {
    if (!is_one_of(fault.code(), {"hand_empty", "must_place", "no_mill", "no_point", "not_adjacent",
                                  "capture_owed", "game_over", "shuttle_banned"})) {
        return fault;
    }
    // On another board, PlayOK's numbers would be other points.
    const bool may_be_other_board =
        fault.code() == "no_point" && !is_digit(fault.arguments().at("point")[0]);
    std::vector<std::string_view> names;
    for (const Variant& variant : variants()) {
        if ((may_be_other_board || variant.rules.board.size() == builder.rules().board.size()) &&
            !RecordBuilder(variant.rules, builder.notation(), builder.steps()).fault()) {
            names.push_back(variant.rules.name);
        }
    }
    if (names.empty()) return fault;
    InputError::Arguments arguments = fault.arguments();
    arguments["legal_in"] = fmt::format("{}", fmt::join(names, ", "));
    return {fmt::format("{}. The whole game is legal in the variant {}", fault.what(),
                        fmt::join(names, " or ")),
            fault.code(), std::move(arguments)};
}

}  // namespace

bool choose_reading(RecordBuilder& builder, const PositionCommand& command) {
    const std::vector<WrittenStep> written = builder.steps();
    const auto list = std::span(written).subspan(command.end);
    if (std::ranges::none_of(list, &WrittenStep::is_played)) return true;
    // Plays the list after so many of the steps above it, and says how far it gets before a fault.
    const auto play_after = [&](std::size_t kept) {
        builder = {builder.rules(), builder.notation(), std::span(written).first(kept)};
        return std::ranges::count_if(list, [&](const WrittenStep& step) {
            builder.add(step);
            return !builder.fault();
        });
    };
    std::pair<std::ptrdiff_t, std::size_t> furthest_fault;
    for (const std::size_t kept : {command.start, command.moves, command.end}) {
        const std::ptrdiff_t legal = play_after(kept);
        if (builder.fault()) {
            furthest_fault = std::max(furthest_fault, {legal, kept});
        } else if (command.reached && builder.has_reached(*command.reached)) {
            return true;
        }
    }
    // The position in Sanmill's reports is not always one of the game's.
    play_after(command.start);
    if (!builder.fault()) return false;
    play_after(furthest_fault.second);
    return true;
}

std::optional<InputError> explain_fault(const RecordBuilder& builder, ReadGame& game) {
    const auto is_bare = [](const WrittenStep& step) {
        return !step.is_played() || (step.number.empty() && step.token.is_bare_number());
    };
    const std::vector<WrittenStep>& steps = builder.steps();
    const auto first = std::ranges::find_if(steps, &WrittenStep::is_played);
    const bool may_be_openspiel = builder.notation() == Notation::automatic &&
                                  game.record.tags.empty() && first != steps.end() &&
                                  std::ranges::all_of(steps, is_bare) &&
                                  has_fen(builder.rules().board);
    if (!game.fault && !may_be_openspiel) return std::nullopt;
    if (!game.fault) {
        return at_line({"the numbers were read as PlayOK's points, from 1 to 24; for OpenSpiel's "
                        "actions, name the notation openspiel",
                        "numbers_as_points"},
                       first->line);
    }
    InputError& fault = *game.fault;
    // Six of the Morabaraba federation's names are also points of ours.
    constexpr std::size_t shared_names = 6;
    if (may_be_openspiel || fault.code() == "out_of_turn" ||
        (fault.arguments().contains("notation") && game.record.moves.size() <= shared_names)) {
        game.record = {};
    }
    if (fault.code() == "out_of_turn") fault = as_lists_of_stones(builder).value_or(fault);
    fault = may_be_openspiel ? suggest(Notation::openspiel, fault)
                             : with_fitting_variants(builder, fault);
    return std::nullopt;
}

}  // namespace moulin
