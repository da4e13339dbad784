#include "records/record_draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/notation/malom_line.hpp"
#include "game/notation/move_reading.hpp"
#include "records/stated_rules.hpp"

namespace moulin {
namespace {

// The readings of a list of moves that follows a `position` command.
constexpr std::size_t continuing = 0;
constexpr std::size_t repeating = 1;
constexpr std::size_t from_empty_board = 2;

bool passes_through(const Situation& situation, const Setup& setup) {
    const Game& game = situation.game;
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
        Setup then{game.positions()[ply], std::nullopt};
        if (setup.pending) then.pending = as_far_as(game.moves()[ply], setup);
        if (stand_alike(then, setup)) return true;
    }
    return stand_alike(situation.setup(), setup);
}

/// Whether the game takes several stones in one turn, or was refused for that.
bool shows_double_capture(const ReadGame& game) {
    const auto takes_several = [](const RecordedMove& each) {
        return each.move.captures.size() > 1;
    };
    return (game.fault && game.fault->arguments().contains("captures")) ||
           game.record.start.owed > 1 || std::ranges::any_of(game.record.moves, takes_several);
}

InputError at_line(const InputError& error, std::uint64_t line) {
    return error.at(fmt::format("line {}", line), {{"line", std::to_string(line)}});
}

}  // namespace

RecordDraft::RecordDraft(const Rules& rules, Notation notation)
    : rules_(&rules), notation_(notation) {
    readings_.push_back({RecordBuilder(rules, notation)});
}

template <class Step>
void RecordDraft::attempt(Reading& reading, Step step) const {
    try {
        if (!reading.fault) step(reading.builder);
    } catch (const InputError& error) {
        reading.fault = at_line(error, line_);
    }
}

void RecordDraft::attempt_move(Reading& reading, const Token& move, std::string_view number) const {
    try {
        if (!reading.fault) reading.builder.add_move(move, number);
    } catch (const InputError& error) {
        reading.fault = reading.builder.at_next_ply(error, std::to_string(line_));
    }
}

void RecordDraft::add_tag(const Tag& tag) {
    has_only_numbers_ = false;
    const std::string name = to_lower(tag.name);
    const bool is_start = name == "fen" || name == "position";
    for (Reading& reading : readings_) {
        if (is_start) {
            attempt(reading, [&](RecordBuilder& builder) { builder.add_tag(tag); });
        } else {
            reading.builder.add_tag(tag);  // Even after a fault, which other rules may explain.
        }
    }
}

void RecordDraft::add_option(const Tag& option) {
    options_.push_back(option);
}

void RecordDraft::set_start(const RecordLine& line) {
    const Reading before = readings_[continuing];
    is_history_ = is_malom_line(line.text);
    attempt(readings_[continuing], [&](RecordBuilder& builder) {
        if (!line.text.empty()) builder.set_start(parse_setup(*rules_, line.text));
    });
    if (line.kind != RecordLine::Kind::command) return;
    readings_.push_back(Reading(readings_[continuing]));
    readings_.push_back(before);
    Reading& announcing = readings_[continuing];
    for (const Token& token : line.tokens) {
        if (token.is_played()) {
            attempt_move(announcing, token, "");
        } else if (token.kind != Token::Kind::move_number && token.kind != Token::Kind::result) {
            attempt(announcing, [&](RecordBuilder& builder) { builder.add_note(token); });
        }
    }
    if (!announcing.fault) announced_ = announcing.builder.situation();
    announced_line_ = line_;
}

bool RecordDraft::continue_history(const RecordLine& line) {
    if (!is_history_ || has_failed() || !is_malom_line(line.text)) return false;
    try {
        return readings_[continuing].builder.advance_to(parse_setup(*rules_, line.text));
    } catch (const InputError&) {
        return false;  // It begins the next game, whose fault this is.
    }
}

void RecordDraft::add_move(const Token& move, std::string_view number) {
    ++listed_;
    has_only_numbers_ = has_only_numbers_ && number.empty() && to_int(move.text);
    for (Reading& reading : readings_) {
        attempt_move(reading, move, number);
        if (!reading.fault) ++reading.listed;
    }
}

void RecordDraft::add_note(const Token& note) {
    for (Reading& reading : readings_) {
        attempt(reading, [&](RecordBuilder& builder) { builder.add_note(note); });
    }
}

void RecordDraft::set_result(const std::string& result) {
    for (Reading& reading : readings_) reading.builder.set_result(result);
}

void RecordDraft::fail(const InputError& error, std::uint64_t line) {
    for (Reading& reading : readings_) {
        if (!reading.fault) reading.fault = at_line(error, line);
    }
}

bool RecordDraft::has_failed() const {
    return std::ranges::all_of(readings_,
                               [](const Reading& each) { return each.fault.has_value(); });
}

bool RecordDraft::is_over() const {
    return std::ranges::any_of(readings_, [](const Reading& each) {
        return each.builder.situation().game.ending().has_value();
    });
}

RecordDraft::Reading& RecordDraft::best_reading(std::vector<std::string>& warnings) {
    if (readings_.size() == 1 || listed_ == 0) return readings_[continuing];
    for (const std::size_t way : {from_empty_board, repeating, continuing}) {
        Reading& reading = readings_[way];
        if (reading.fault || !announced_) continue;
        if (passes_through(reading.builder.situation(), announced_->setup())) return reading;
    }
    // The position in Sanmill's reports is not always one of the game's.
    if (!readings_[from_empty_board].fault) {
        warnings.push_back(fmt::format(
            "line {}: the game does not come to this position, so only its list of moves is read",
            announced_line_));
        return readings_[from_empty_board];
    }
    // Each has a fault, or leaves out moves of the command: the one that got furthest is reported.
    return *std::ranges::max_element(readings_, {}, [](const Reading& each) {
        return std::pair(each.fault.has_value(), each.listed);
    });
}

ReadGame RecordDraft::finish(std::vector<std::string>& warnings) && {
    Reading& reading = best_reading(warnings);
    ReadGame game{std::move(reading.builder).finish(), std::move(reading.fault)};
    const bool may_be_openspiel = has_only_numbers_ && listed_ > 1 && has_fen(rules_->board) &&
                                  notation_ == Notation::automatic;
    bool has_sound_part = game.fault.has_value();
    const RuleEvidence evidence{game.record, options_, shows_double_capture(game)};
    std::optional<InputError> conflict = find_conflict(*rules_, evidence);
    if (conflict || (evidence.takes_several && rules_->captures == Captures::one)) {
        game.stated_rules = rules_of_record(*rules_, evidence);
        if (conflict) game.fault = std::move(conflict);
        has_sound_part = false;
    } else if (may_be_openspiel && game.fault) {
        game.fault = suggest_openspiel(*game.fault);
        has_sound_part = false;
    } else if (may_be_openspiel) {
        warnings.push_back(fmt::format(
            "line {}: the numbers were read as PlayOK's points, from 1 to 24; for OpenSpiel's "
            "actions, name the notation openspiel",
            line_));
    }
    if (!game.fault) game.exact_rules = rules_with_sanmills_flying(*rules_, evidence);
    if (game.fault) game.record.forget_result();
    if (game.fault && !has_sound_part) game.record = {};
    return game;
}

}  // namespace moulin
