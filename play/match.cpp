#include "play/match.hpp"

#include <fmt/format.h>

#include <utility>

#include "game/words.hpp"

namespace moulin {
namespace {

/// Makes `line` a variation on that ply. Those of its own first move stand beside it.
void add_variation(RecordedMove& ply, MoveSequence line) {
    std::vector<MoveSequence> others;
    if (!line.moves.empty()) others.swap(line.moves.front().variations);
    ply.variations.push_back(std::move(line));
    ply.variations.insert(ply.variations.end(), others.begin(), others.end());
}

/// Gives the record the moves of `played`, and keeps what it had instead of them as a variation.
void replace_moves(const Board& board, Record& record, const Record& played) {
    const auto [first_old, first_new] = std::ranges::mismatch(
        record.moves, played.moves, {}, &RecordedMove::move, &RecordedMove::move);
    const auto fork = static_cast<std::size_t>(first_old - record.moves.begin());
    MoveSequence old{"", {first_old, record.moves.end()}, record.pending};
    record.moves.erase(first_old, record.moves.end());
    record.moves.insert(record.moves.end(), first_new, played.moves.end());
    record.pending = played.pending;

    if (old.moves.empty() && !old.pending) return;
    RecordedMove* next = record.pending ? &*record.pending : nullptr;
    if (fork < record.moves.size()) next = &record.moves[fork];
    if (old.moves.empty() && next != nullptr && Setup{{}, old.pending->move}.allows(next->move)) {
        old.pending->move = next->move;  // The mill goes on, and keeps its notes.
        *next = *old.pending;
    } else if (fork < record.moves.size()) {
        add_variation(record.moves[fork], std::move(old));
    } else if (fork > 0) {
        // A variation needs a ply to stand in for, so it begins with the last one.
        old.moves.insert(old.moves.begin(), RecordedMove{record.moves.back().move});
        add_variation(record.moves.back(), std::move(old));
    } else {
        record.add_comment(variation_text(board, record, old, 0));
    }
}

}  // namespace

std::string_view Verdict::result() const {
    return winner ? result_of(Outcome::win, *winner) : result_of(Outcome::draw, Color::white);
}

std::string_view Verdict::termination() const {
    return std::visit([](auto why) { return to_string(why); }, reason);
}

std::string describe(const Verdict& verdict) {
    const Color loser = other(verdict.winner.value_or(Color::white));
    if (const Cause* cause = std::get_if<Cause>(&verdict.reason)) {
        return describe(Ending{*cause, verdict.winner ? Outcome::loss : Outcome::draw}, loser);
    }
    return describe(std::get<Forfeit>(verdict.reason), loser, verdict.detail);
}

std::optional<Concession> recorded_concession(const Record& record) {
    const std::optional<Forfeit> forfeit = record.forfeit();
    if (!forfeit) return std::nullopt;
    return Concession{*forfeit, std::string(record.tag(termination_details_tag).value_or(""))};
}

std::optional<Verdict> Match::verdict() const {
    const Color to_move = game().position().to_move;
    if (const std::optional<Ending> ending = game().ending()) {
        return Verdict{winner(ending->outcome, to_move), ending->cause};
    }
    if (!concession) return std::nullopt;
    return Verdict{other(to_move), concession->forfeit, concession->detail};
}

bool Match::take_back(const std::function<bool(Color)>& is_person) {
    if (std::exchange(concession, std::nullopt)) return true;
    const std::size_t plies = game().moves().size();
    const bool has_begun_turn =
        situation.pending && (plies > 0 || situation.pending != earlier.start.pending);
    for (std::size_t kept = plies + (has_begun_turn ? 1 : 0); kept-- > 0;) {
        if (!is_person(game().positions()[kept].to_move)) continue;
        rewind(situation, earlier.start, kept);
        return true;
    }
    return false;
}

Record Match::record() const {
    const Record played = record_of(game(), situation.pending);
    Record record = earlier;
    if (!record.tag("Rules")) {
        for (const auto& [name, value] : played.tags) record.set_tag(name, value);
    }
    // PGN's way to say "one move in so many seconds".
    if (move_time) record.set_tag("TimeControl", fmt::format("1/{}", in_seconds(*move_time)));

    const bool has_same_moves = earlier.pending_move() == situation.pending &&
                                std::ranges::equal(earlier.moves, played.moves, {},
                                                   &RecordedMove::move, &RecordedMove::move);
    // A game that is taken back whole waits for a first move, of which it can be a variation.
    const bool is_at_start = played.moves.empty() && situation.pending == earlier.start.pending;
    const std::optional<Verdict> end = verdict();
    const bool has_new_end = concession || (end && earlier.result == "*");
    if ((has_same_moves || is_at_start) && !has_new_end) return record;

    if (earlier.result != "*") {
        const std::string_view cause = earlier.tag(termination_tag).value_or("");
        record.add_comment(fmt::format("The game had ended {}{}{}.", earlier.result,
                                       cause.empty() ? "" : ": ", cause));
    }
    replace_moves(game().rules().board, record, played);
    record.forget_result();
    if (!end) return record;
    record.result = end->result();
    record.set_tag(termination_tag, end->termination());
    if (!end->detail.empty()) record.set_tag(termination_details_tag, end->detail);
    return record;
}

}  // namespace moulin
