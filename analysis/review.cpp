#include "analysis/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/lookahead.hpp"
#include "db/blocks.hpp"
#include "game/error.hpp"
#include "game/notation.hpp"
#include "game/records/stated_rules.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

// PGN's form for what a program adds to a comment, which lets a later run find and replace it.
constexpr std::string_view value_note = "[%value ";
constexpr std::string_view mistake_note = "[%mistake ";

/// Returns whether there was one.
bool remove_note(std::string& comment, std::string_view opening) {
    const std::size_t start = comment.find(opening);
    const std::size_t end = comment.find(']', start);
    if (end == std::string::npos) return false;
    comment = std::string(trim(comment.erase(start, end + 1 - start)));
    return true;
}

ReviewedMove review_move(const Database& database, const Situation& situation, const Move& move) {
    const std::vector<RatedMove> rated = rate_moves(database, situation);
    const auto played = std::ranges::find(rated, move, &RatedMove::move);
    if (played == rated.end()) throw InputError("the record holds a move that is not legal");
    ReviewedMove reviewed{situation.setup(), move, rated[0].evaluation, played->evaluation, {}};
    for (const RatedMove& each : rated) {
        if (each.evaluation.outcome == reviewed.before.outcome) reviewed.best.push_back(each.move);
    }
    return reviewed;
}

void prefetch_record(const Database& database, const Record& record) {
    std::vector<Position> played;
    Position position = record.start.position;
    for (const RecordedMove& recorded : record.moves) {
        const std::vector<Move> legal = legal_moves(database.rules(), position);
        const auto move = std::ranges::find(legal, recorded.move);
        if (move == legal.end()) break;
        played.push_back(std::exchange(position, after(position, *move)));
    }
    detail::prefetch_moves(database, played, {&position, 1});
}

}  // namespace

std::string_view mistake_mark(Outcome before, Outcome after) {
    if (after >= before) return "";
    return after == Outcome::loss ? "??" : "?";
}

Review review(const Database& database, const Record& record) {
    Situation situation(database.rules(), record.start);
    if (Blocks(database).prefetches()) prefetch_record(database, record);
    Review found;
    for (const RecordedMove& recorded : record.moves) {
        found.moves.push_back(review_move(database, situation, recorded.move));
        situation.play(recorded.move);
    }
    if (record.pending && record.pending != situation.pending) situation.play(*record.pending);
    found.last = situation.setup();
    found.ending = situation.game.ending();
    found.evaluation = evaluate(database, situation);
    if (situation.pending) found.captures = rate_moves(database, situation);
    return found;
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
    return comment;
}

Record annotate(const Rules& rules, Record record, const Review& review) {
    for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
        const ReviewedMove& judged = review.moves.at(ply);
        RecordedMove& recorded = record.moves[ply];
        remove_note(recorded.comment, value_note);
        if (remove_note(recorded.comment, mistake_note)) recorded.mark.clear();
        if (judged.is_mistake() && !recorded.mark.empty() && recorded.mark != judged.mark()) {
            const std::string kept = fmt::format("[%mark {}]", recorded.mark);
            recorded.comment = recorded.comment.empty() ? kept : kept + ' ' + recorded.comment;
        }
        if (judged.is_mistake()) recorded.mark = judged.mark();
        std::string notes = fmt::format("{}{}]", value_note, value_in_words(judged.after));
        if (judged.is_mistake()) {
            notes += fmt::format(" {}{}]", mistake_note, describe_mistake(rules.board, judged));
        }
        recorded.comment = recorded.comment.empty() ? notes : notes + ' ' + recorded.comment;
    }
    state_rules(record, rules);
    if (!record.tag("Annotator")) record.tags.push_back({"Annotator", "moulin"});
    return record;
}

}  // namespace moulin
