#include "analysis/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/lookahead.hpp"
#include "analysis/rater.hpp"
#include "db/blocks.hpp"
#include "game/error.hpp"
#include "game/notation.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "records/stated_rules.hpp"

namespace moulin {
namespace {

// PGN's form for what a program adds to a comment, which lets a later run find and replace it.
constexpr std::string_view value_note = "[%value ";
constexpr std::string_view mistake_note = "[%mistake ";
constexpr std::string_view refutation_note = "[%refutation ";

constexpr int longest_refutation = 11;  // In plies, unless it is a forced gain.
constexpr int drawn_refutation = 3;

/// Removes a note that starts with `opening`. Returns whether there was one.
bool remove_note(std::string& comment, std::string_view opening) {
    const std::size_t start = comment.find(opening);
    const std::size_t end = comment.find(']', start);
    if (end == std::string::npos) return false;
    comment = std::string(trim(comment.erase(start, end + 1 - start)));
    return true;
}

/// That of the move with the best distance, which a forced gain may have put behind another.
Evaluation position_value(const std::vector<RatedMove>& rated) {
    const auto value = [](const RatedMove& each) {
        return Value{each.evaluation.outcome, each.evaluation.distance.value_or(0)};
    };
    return std::ranges::min_element(rated, better, value)->evaluation;
}

ReviewedMove review_move(Rater& rater, const Situation& situation, const Move& move) {
    const std::vector<RatedMove> rated = rater.rate(situation.game, situation.pending, move);
    const auto played = std::ranges::find(rated, move, &RatedMove::move);
    if (played == rated.end()) throw InputError("the record holds a move that is not legal");
    ReviewedMove reviewed{situation.setup(),  move, position_value(rated),
                          played->evaluation, {},   rated[0].forced,
                          played->forced};
    for (const RatedMove& each : rated) {
        if (!is_mistake(reviewed.before, each.evaluation)) reviewed.best.push_back(each.move);
    }
    return reviewed;
}

void prefetch_record(const Database& database, const Record& record) {
    if (!Blocks(database).prefetches()) return;
    const Game game = replay(database.rules(), record).game;
    const std::span positions(game.positions());
    detail::prefetch_moves(database, positions.first(game.moves().size()), positions.last(1));
}

}  // namespace

std::string_view mistake_mark(Outcome before, Outcome after) {
    if (after >= before) return "";
    return after == Outcome::loss ? "??" : "?";
}

Review review(const Database& database, const Record& record, const RatingOptions& options) {
    Rater rater(database, options);
    Situation situation(database.rules(), record.start);
    prefetch_record(database, record);
    Review found;
    for (const RecordedMove& recorded : record.moves) {
        ReviewedMove& move = found.moves.emplace_back(review_move(rater, situation, recorded.move));
        situation.play(recorded.move);
        const bool has_line = database.has_distances() || move.forced_after;
        if (move.is_mistake() && has_line && options.horizon > 0) {
            const int plies = move.forced_after ? move.forced_after->plies - 1 : longest_refutation;
            move.refutation = rater.line(
                situation.game, std::nullopt,
                {.max_plies = plies, .max_drawn_plies = drawn_refutation, .to_gain = true});
        }
    }
    if (record.pending) situation = replay(database.rules(), record);
    found.last = situation.setup();
    found.ending = situation.game.ending();
    found.evaluation = rater.evaluate(situation.game, situation.pending);
    if (situation.pending) found.captures = rater.rate(situation.game, situation.pending);
    found.cut_at = rater.cut_at();
    return found;
}

std::vector<Chance> chances_in(const Database& database, const Record& record, bool missed_only) {
    prefetch_record(database, record);
    Rater rater(database);
    Situation situation(database.rules(), record.start);
    const Game& game = situation.game;
    std::vector<Chance> chances;
    const std::size_t prescribed = record.prescribed_plies();
    for (std::size_t ply = 0; ply < record.moves.size(); situation.play(record.moves[ply++].move)) {
        if (ply < prescribed) continue;
        const Evaluation best = rater.evaluate(game, situation.pending);
        if (best.outcome == Outcome::loss) continue;
        const auto errs = [&](const Move& move) {
            return is_mistake(best, rater.evaluate_move(game, move));
        };
        const bool missed = errs(record.moves[ply].move);
        if (missed || (!missed_only && std::ranges::any_of(situation.legal_moves(), errs))) {
            chances.push_back({ply, game.position(), !missed});
        }
    }
    return chances;
}

std::string value_in_words(const Evaluation& evaluation) {
    const std::string_view outcome = to_string(evaluation.outcome);
    if (!evaluation.distance) return std::string(outcome);
    return fmt::format("{} in {}", outcome, *evaluation.distance);
}

std::string describe_mistake(const Board& board, const ReviewedMove& move) {
    std::string text = fmt::format("throws away the {}", to_string(move.before.outcome));
    if (const auto& spoilt = move.after.spoilt; spoilt && spoilt->outcome == Outcome::win) {
        text += spoilt->cause == Cause::repetition ? " by repetition" : " to the move limit";
    }
    return text + "; it holds with " + list_choices(board, move.setup, move.best);
}

std::string describe_refutation(const Board& board, const ReviewedMove& move) {
    if (move.refutation.empty()) return "";
    const std::string line = to_string(board, move.refutation);
    if (move.forced_after) return describe(*move.forced_after, move.after.outcome) + ": " + line;
    return fmt::format("{} {} with {}", name_of(other(move.side())),
                       move.after.outcome == Outcome::loss ? "wins" : "holds the draw", line);
}

std::string list_choices(const Board& board, const Setup& setup, const std::vector<Move>& moves) {
    std::string text;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (i > 0) text += i + 1 == moves.size() ? " or " : ", ";
        text += to_string(board, setup, moves[i]);
    }
    return text;
}

std::string without_annotation(std::string comment) {
    remove_note(comment, value_note);
    remove_note(comment, mistake_note);
    remove_note(comment, refutation_note);
    return comment;
}

Record annotate(const Rules& rules, Record record, const Review& review) {
    for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
        const ReviewedMove& judged = review.moves.at(ply);
        RecordedMove& recorded = record.moves[ply];
        remove_note(recorded.comment, value_note);
        remove_note(recorded.comment, refutation_note);
        if (remove_note(recorded.comment, mistake_note)) recorded.mark.clear();
        std::string notes = fmt::format("{}{}]", value_note, value_in_words(judged.after));
        if (judged.is_mistake()) {
            notes += fmt::format(" {}{}]", mistake_note, describe_mistake(rules.board, judged));
            const std::string line = describe_refutation(rules.board, judged);
            if (!line.empty()) notes += fmt::format(" {}{}]", refutation_note, line);
            const std::string own = std::exchange(recorded.mark, judged.mark());
            if (!own.empty() && own != recorded.mark) notes += fmt::format(" [%mark {}]", own);
        }
        recorded.comment = recorded.comment.empty() ? notes : notes + ' ' + recorded.comment;
    }
    state_rules(record, rules);
    if (!record.tag("Annotator")) record.tags.push_back({"Annotator", "moulin"});
    return record;
}

}  // namespace moulin
