#include "records/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "game/text.hpp"
#include "game/words.hpp"
#include "records/stated_rules.hpp"

namespace moulin {
namespace {

struct ForfeitWords {
    std::string_view key;
    std::string_view other_name;
    std::string_view phrase;
};

/// In the order of `Forfeit`.
constexpr std::array<ForfeitWords, 4> forfeit_words{{
    {"time", "time forfeit", "ran out of time"},
    {"resignation", "resigned", "resigned"},
    {"illegal_move", "rules infraction", "made an illegal move"},
    {"engine_failure", "engine failure", "could not play"},
}};

auto is_named(std::string_view name) {
    return [wanted = to_lower(name)](const Tag& tag) { return to_lower(tag.name) == wanted; };
}

}  // namespace

bool is_start_tag(std::string_view name) {
    return is_one_of(to_lower(name), {"fen", "position"});
}

bool is_reserved_tag(std::string_view name) {
    return is_start_tag(name) || is_one_of(to_lower(name), {"setup", "result"});
}

std::string_view to_string(Forfeit forfeit) {
    return forfeit_words.at(static_cast<std::size_t>(forfeit)).key;
}

std::optional<Forfeit> find_forfeit(std::string_view name) {
    const std::string wanted = to_lower(trim(name));
    for (std::size_t i = 0; i < forfeit_words.size(); ++i) {
        if (wanted == forfeit_words[i].key || wanted == forfeit_words[i].other_name)
            return static_cast<Forfeit>(i);
    }
    return std::nullopt;
}

std::string describe(Forfeit forfeit, Color loser, std::string_view detail) {
    const std::string text =
        fmt::format("{} wins: {} {}", name_of(other(loser)), name_of(loser),
                    forfeit_words.at(static_cast<std::size_t>(forfeit)).phrase);
    return detail.empty() ? text : fmt::format("{} ({})", text, printable(detail));
}

void MoveSequence::add_comment(std::string_view text) {
    std::string& so_far = moves.empty() ? comment : moves.back().comment;
    if (!so_far.empty() && !text.empty()) so_far += ' ';
    so_far += text;
}

// Written out, since Clang 14 crashes on the default comparison of these recursive types.
bool MoveSequence::Ply::operator==(const Ply& other) const {
    return move == other.move && mark == other.mark && comment == other.comment &&
           variations == other.variations;
}

std::optional<std::string_view> Record::tag(std::string_view name) const {
    const auto found = std::ranges::find_if(tags, is_named(name));
    if (found == tags.end()) return std::nullopt;
    return found->value;
}

void Record::set_tag(std::string_view name, std::string_view value) {
    const auto found = std::ranges::find_if(tags, is_named(name));
    (found == tags.end() ? tags.emplace_back() : *found) = {std::string(name), std::string(value)};
}

void Record::remove_tag(std::string_view name) {
    std::erase_if(tags, is_named(name));
}

std::optional<std::string> Record::player(Color color) const {
    const std::string_view name = trim(tag(name_of(color)).value_or(""));
    if (name.empty() || name == "?") return std::nullopt;
    return std::string(name);
}

std::size_t Record::prescribed_plies() const {
    return std::max(to_int(tag(opening_plies_tag).value_or("")).value_or(0), 0);
}

int Record::move_number(std::size_t ply) const {
    return static_cast<int>(ply + (start.position.to_move == Color::black ? 1 : 0)) / 2 + 1;
}

Color Record::side(std::size_t ply) const {
    return ply % 2 == 0 ? start.position.to_move : other(start.position.to_move);
}

std::string Record::written_number(std::size_t ply) const {
    return moulin::written_number(move_number(ply), side(ply));
}

std::optional<Forfeit> Record::forfeit() const {
    if (result == result_of(Outcome::draw, Color::white)) return std::nullopt;
    return find_forfeit(tag(termination_tag).value_or(""));
}

Color Record::forfeiting_side() const {
    if (result == "*") return side(moves.size());
    return result == result_of(Outcome::loss, Color::white) ? Color::white : Color::black;
}

void Record::forget_result() {
    result = "*";
    for (const char* name : {termination_tag, termination_details_tag, "PlyCount"})
        remove_tag(name);
}

Record record_of(const Game& game, const std::optional<Move>& pending) {
    Record record;
    state_rules(record, game.rules());
    record.start.position = game.positions().front();
    for (const Move& move : game.moves()) record.moves.push_back({move});
    if (pending) record.pending = {*pending};
    if (const auto ending = game.ending()) {
        record.result = result_of(ending->outcome, game.position().to_move);
    }
    return record;
}

void rewind(Situation& situation, const Setup& start, std::size_t plies) {
    while (situation.game.moves().size() > plies) situation.game.undo();
    situation.pending = plies == 0 ? start.pending : std::nullopt;
}

Situation replay(const Rules& rules, const Record& record) {
    Situation situation(rules, record.start);
    for (const RecordedMove& recorded : record.moves) situation.play(recorded.move);
    if (record.pending && record.pending->move != situation.pending)
        situation.play(record.pending->move);
    return situation;
}

}  // namespace moulin
