#include "records/record_draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/notation/malom_line.hpp"
#include "game/variants.hpp"
#include "game/words.hpp"
#include "records/dialects/fields.hpp"
#include "records/stated_rules.hpp"

namespace moulin {
namespace {

bool is_move(const WrittenStep& step) {
    return !step.is_start && step.token.is_played();
}

bool says_black_begins(const WrittenStep& step) {
    return holds_any(letters_and_digits(step.token.text),
                     {"blacktomove", "blacktoplay", "blackbegins", "blackstarts", "blackfirst",
                      "blackmovesfirst", "turnblack", "tomoveblack", "firstplayerblack"});
}

WrittenStep start_step(const Piece& piece) {
    return {{Token::Kind::unknown, piece.text}, piece.line, "", true};
}

}  // namespace

bool is_start_tag(std::string_view name) {
    return is_one_of(to_lower(name), {"fen", "position"});
}

RecordDraft::RecordDraft(const Rules& rules, Notation notation, std::vector<InputError>& warnings)
    : rules_(&rules), notation_(notation), warnings_(&warnings), builder_(rules, notation) {}

void RecordDraft::add_tag(const Piece& tag) {
    const std::string name = letters_and_digits(tag.name);
    const bool is_blank = trim(tag.text).empty();
    if (is_start_tag(tag.name)) {
        if (!is_blank) add(start_step(tag));
    } else if (to_lower(tag.name) == "result") {
        set_result(read_result(tag.text).value_or("*"), tag.line);
    } else if (to_lower(tag.name) != "setup") {
        tags_.push_back({tag.name, tag.text});
    }
    // A lone number is their count.
    if ((name == "moves" || name == "movelist") && !is_blank && !to_int(tag.text)) {
        warn({fmt::format("the tag {} is kept as text, so its moves are not played", tag.name),
              "moves_in_tag"},
             tag.line);
    }
}

void RecordDraft::set_start(const Piece& start) {
    is_history_ = is_malom_line(start.text);
    Command command{steps_.size(), 0, 0, std::nullopt, start.line};
    if (!start.text.empty()) add(start_step(start));
    command.moves = steps_.size();
    for (const Token& token : start.tokens) {
        if (token.kind != Token::Kind::move_number && token.kind != Token::Kind::result)
            add({token, start.line});
    }
    command.end = steps_.size();
    if (!has_failed()) command.reached = builder_.situation().setup();
    if (start.kind == Piece::Kind::command) command_ = command;
}

bool RecordDraft::continue_history(const Piece& position) {
    return is_history_ && !fault_ && is_malom_line(position.text) &&
           builder_.advance_to(position.text);
}

void RecordDraft::add(WrittenStep step) {
    if (fault_) return;
    const Game& game = builder_.situation().game;
    const bool is_first = game.moves().empty();
    const bool was_whites_turn = game.position().to_move == Color::white;
    builder_.add(step);
    const Color waiting = other(game.position().to_move);
    if (is_first && was_whites_turn && is_move(step) && step.token.side == Color::black &&
        !has_failed()) {
        warn({"the first move is Black's; if one of White's is missing, add it", "black_begins"},
             step.line);
    } else if (is_first && is_move(step) && !has_failed() && waiting == Color::white &&
               std::ranges::none_of(steps_, &WrittenStep::is_start) &&
               std::ranges::any_of(steps_, says_black_begins)) {
        warn({"Black is said to be to move, but the first move is taken as White's; if it is "
              "Black's, write 1... before it",
              "other_side_to_move"},
             step.line);
    } else if (!is_first && !has_failed() && step.token.text.starts_with('[') &&
               to_lower(step.token.text) == fmt::format("[{} to move]", to_string(waiting))) {
        warn({fmt::format("{} is not to move here, so a move may be missing or doubled",
                          name_of(waiting)),
              "other_side_to_move"},
             step.line);
    }
    steps_.push_back(std::move(step));
}

void RecordDraft::set_result(const std::string& result, std::uint64_t line) {
    if (result == "*") return;
    if (result_ != "*" && result != result_) {
        has_two_results_ = true;
        warn({fmt::format("the game has two results, {} and {}, so neither is used", result_,
                          result),
              "two_results",
              {{"first", result_}, {"second", result}}},
             line);
    }
    result_ = result;
}

void RecordDraft::forget_moves() {
    const auto first = std::ranges::find_if(steps_, is_move);
    if (!has_failed() && builder_.situation().game.moves().size() > 1) {
        warn({"the numbers above the game are taken as a remark, and are not played",
              "stray_number",
              {{"move", first->token.text}}},
             first->line);
    }
    const std::size_t kept = command_ ? command_->end : 0;
    for (WrittenStep& step : std::span(steps_).subspan(kept)) {
        if (is_move(step)) step.token.kind = Token::Kind::comment;
    }
    builder_ = played(*rules_);
}

void RecordDraft::fail(const InputError& error, std::uint64_t line) {
    if (!fault_) fault_ = at_line(error, line);
}

void RecordDraft::warn(const InputError& warning, std::uint64_t line) {
    constexpr std::size_t most = 20;
    InputError placed = at_line(warning, line);
    const bool repeats = !warnings_->empty() && warnings_->back().code() == placed.code() &&
                         warnings_->back().arguments().at("line") == placed.arguments().at("line");
    if (repeats || warnings_->size() > most) return;
    if (warnings_->size() == most) {
        placed = {placed.what() + std::string("; further such lines of this game are not named"),
                  placed.code(), placed.arguments()};
    }
    warnings_->push_back(std::move(placed));
}

RecordBuilder RecordDraft::played(const Rules& rules) const {
    RecordBuilder builder(rules, notation_);
    for (const WrittenStep& step : steps_) builder.add(step);
    return builder;
}

/// The list below a `position` command may be the whole game, repeat the command's moves, or go on
/// from them. Only playing it shows which.
void RecordDraft::choose_reading() {
    if (!command_ || std::ranges::none_of(std::span(steps_).subspan(command_->end), is_move))
        return;
    const std::vector<WrittenStep> written = steps_;
    // Plays the list after so many of the steps above it, and says how far it gets before a fault.
    const auto play_after = [&](std::size_t kept) {
        builder_ = {*rules_, notation_};
        steps_.clear();
        std::size_t legal = 0;
        for (std::size_t i = 0; i < written.size(); ++i) {
            if (i >= kept && i < command_->end) continue;
            builder_.add(steps_.emplace_back(written[i]));
            if (i >= command_->end && !builder_.fault()) ++legal;
        }
        return legal;
    };
    std::pair<std::size_t, std::size_t> furthest_fault;
    for (const std::size_t kept : {command_->start, command_->moves, command_->end}) {
        const std::size_t legal = play_after(kept);
        if (builder_.fault()) {
            furthest_fault = std::max(furthest_fault, {legal, kept});
        } else if (command_->reached && builder_.has_reached(*command_->reached)) {
            return;
        }
    }
    // The position in Sanmill's reports is not always one of the game's.
    play_after(command_->start);
    if (builder_.fault()) {
        play_after(furthest_fault.second);
    } else {
        warn({"the game does not come to this position, so only its list of moves is read",
              "position_not_reached"},
             command_->line);
    }
}

/// The error for `White: b2 d5` above `Black: a7 b4`, if that is how the game begins.
std::optional<InputError> RecordDraft::as_lists_of_stones() const {
    Position position = start_position(*rules_);
    const WrittenStep* last = nullptr;
    int lists = 0;
    bool share_a_line = false;
    for (const WrittenStep& step : steps_) {
        if (!is_move(step)) continue;
        const Token& stone = step.token;
        const std::optional<Point> point = rules_->board.find(stone.text);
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
    const std::string text = to_string(rules_->board, position);
    return at_line(
        {fmt::format("lists of stones give a position, and not a game; write it as '{}', "
                     "with the side to move and White's and Black's stones in hand "
                     "after the board",
                     text),
         "lists_of_stones",
         {{"position", text}}},
        last->line);
}

InputError RecordDraft::with_fitting_variants(const InputError& fault) const {
    if (!is_one_of(fault.code(), {"hand_empty", "must_place", "no_mill", "no_point", "not_adjacent",
                                  "capture_owed", "game_over", "shuttle_banned"})) {
        return fault;
    }
    // On another board, PlayOK's numbers would be other points.
    const bool may_be_other_board =
        fault.code() == "no_point" && !is_digit(fault.arguments().at("point")[0]);
    std::vector<std::string_view> names;
    for (const Variant& variant : known_variants()) {
        if ((may_be_other_board || variant.rules.board.size() == rules_->board.size()) &&
            !played(variant.rules).fault()) {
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

/// Names the likely cause of a fault, and drops the plies before it if they cannot be trusted.
void RecordDraft::explain_fault(ReadGame& game) {
    const auto is_bare = [](const WrittenStep& step) {
        return !is_move(step) || (step.number.empty() && step.token.is_bare_number());
    };
    const auto first = std::ranges::find_if(steps_, is_move);
    const bool may_be_openspiel = notation_ == Notation::automatic && has_fen(rules_->board) &&
                                  tags_.empty() && first != steps_.end() &&
                                  std::ranges::all_of(steps_, is_bare);
    bool is_sound = false;
    if (may_be_openspiel && game.fault) {
        game.fault = suggest(Notation::openspiel, *game.fault);
    } else if (may_be_openspiel) {
        warn({"the numbers were read as PlayOK's points, from 1 to 24; for OpenSpiel's actions, "
              "name the notation openspiel",
              "numbers_as_points"},
             first->line);
    } else if (game.fault && game.fault->code() == "out_of_turn") {
        game.fault = as_lists_of_stones().value_or(*game.fault);
    } else if (game.fault) {
        // Six of the Morabaraba federation's names are also points of ours.
        constexpr std::size_t shared_names = 6;
        is_sound = !game.fault->arguments().contains("notation") ||
                   game.record.moves.size() > shared_names;
        game.fault = with_fitting_variants(*game.fault);
    }
    if (game.fault && !is_sound) game.record = {};
}

ReadGame RecordDraft::finish() && {
    choose_reading();
    ReadGame game{{}, builder_.fault() ? builder_.fault() : fault_};
    game.record = std::move(builder_).finish();
    game.record.tags = tags_;
    game.record.result = result_;
    if (game.fault || has_two_results_) game.record.forget_result();

    if (check_stated_rules(*rules_, options_, game)) explain_fault(game);
    return game;
}

}  // namespace moulin
