#include "play/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/random.hpp"
#include "game/error.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

std::optional<Verdict> verdict_by_rules(const Game& game) {
    const std::optional<Ending> ending = game.ending();
    if (!ending) return std::nullopt;
    return Verdict{winner(ending->outcome, game.position().to_move), ending->cause};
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

std::optional<Verdict> recorded_verdict(const Game& game, const Record& record) {
    if (auto verdict = verdict_by_rules(game)) return verdict;
    const std::optional<Forfeit> forfeit = record.forfeit();
    if (!forfeit) return std::nullopt;
    return Verdict{other(game.position().to_move), *forfeit,
                   std::string(record.tag(termination_details_tag).value_or(""))};
}

Match::Match(Situation situation, Contestant& white, Contestant& black, Clock clock,
             std::uint64_t seed, std::optional<Move> pending_at_start)
    : situation_(std::move(situation)),
      pending_at_start_(pending_at_start),
      participants_{{{&white, 0}, {&black, 0}}},
      clock_(std::move(clock)) {
    Random random(seed);
    for (Participant& participant : participants_) participant.seed = random.next();
}

std::optional<Verdict> Match::verdict() const {
    if (!concession_) return verdict_by_rules(game());
    return Verdict{other(game().position().to_move), concession_->forfeit, concession_->detail};
}

Contestant::Kind Match::kind(Color color) const {
    return participants_[static_cast<std::size_t>(color)].contestant->kind();
}

Reply Match::ask(Participant& participant) {
    if (!participant.prepared) {
        if (auto concession = participant.contestant->prepare(participant.seed)) return *concession;
        participant.prepared = true;
    }
    if (!std::exchange(clock_running_, true)) clock_.restart();
    Reply reply = participant.contestant->reply(situation_, clock_);
    if (std::holds_alternative<Concession>(reply)) return reply;
    if (participant.contestant->kind() != Contestant::Kind::level && clock_.expired()) {
        return Concession{Forfeit::time};
    }
    if (const Move* move = std::get_if<Move>(&reply)) {
        const std::vector<Move> legal = situation_.legal_moves();
        if (std::find(legal.begin(), legal.end(), *move) == legal.end()) {
            return Concession{Forfeit::illegal_move};
        }
    }
    return reply;
}

std::optional<Request> Match::play_turn() {
    if (verdict()) throw InputError("the game is over");
    Participant& participant = participants_[static_cast<std::size_t>(game().position().to_move)];
    const Reply reply = ask(participant);
    if (const Request* request = std::get_if<Request>(&reply)) return *request;
    clock_running_ = false;
    if (const Move* move = std::get_if<Move>(&reply)) {
        situation_.play(*move);
    } else {
        concession_ = std::get<Concession>(reply);
        participant.prepared = false;
    }
    return std::nullopt;
}

bool Match::take_back() {
    if (std::exchange(concession_, std::nullopt)) return true;
    const std::size_t plies = game().moves().size();
    const bool has_begun_turn =
        situation_.pending && (plies > 0 || situation_.pending != pending_at_start_);
    for (std::size_t kept = plies + (has_begun_turn ? 1 : 0); kept-- > 0;) {
        if (kind(game().positions()[kept].to_move) != Contestant::Kind::person) continue;
        while (game().moves().size() > kept) situation_.game.undo();
        situation_.pending = kept == 0 ? pending_at_start_ : std::nullopt;
        clock_running_ = false;
        return true;
    }
    return false;
}

Record Match::record(const std::string& white, const std::string& black) const {
    Record record = record_of(game());
    record.pending = situation_.pending;
    record.tags.insert(record.tags.begin(), {{"White", white}, {"Black", black}});
    if (const auto limit = clock_.limit()) {
        // PGN's way to say "one move in so many seconds".
        const double seconds = std::chrono::duration<double>(*limit).count();
        record.tags.push_back({"TimeControl", fmt::format("1/{}", seconds)});
    }
    if (const std::optional<Verdict> end = verdict()) {
        record.result = end->result();
        record.tags.push_back({termination_tag, std::string(end->termination())});
        if (!end->detail.empty()) record.tags.push_back({termination_details_tag, end->detail});
    }
    return record;
}

}  // namespace moulin
