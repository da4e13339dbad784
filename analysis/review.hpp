#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/evaluation.hpp"
#include "analysis/rating.hpp"
#include "records/record.hpp"

namespace moulin {

/// "??" for a move that loses a game that was not lost, "?" for one that turns a win into a draw,
/// else empty. Both outcomes are for the side that plays it.
[[nodiscard]] std::string_view mistake_mark(Outcome before, Outcome after);

/// One ply of a game, judged for the side that played it.
struct ReviewedMove {
    Setup setup;  ///< What it was played from.
    Move move;
    Evaluation before;       ///< Of the position.
    Evaluation after;        ///< Of the move that was played, counting the move itself.
    std::vector<Move> best;  ///< Every move that keeps the outcome, best first.
    std::optional<ForcedGain> forced_before{};
    std::optional<ForcedGain> forced_after{};
    /// For a mistake, the best play after it: until the opponent takes a stone or wins, if that is
    /// soon, and else its first few plies.
    std::vector<Move> refutation{};

    [[nodiscard]] Color side() const { return setup.position.to_move; }
    /// Whether it threw away a win or a draw.
    [[nodiscard]] bool is_mistake() const { return moulin::is_mistake(before, after); }
    [[nodiscard]] std::string_view mark() const {
        return is_mistake() ? mistake_mark(before.outcome, after.outcome) : "";
    }
};

struct Review {
    std::vector<ReviewedMove> moves;
    Setup last;  ///< Where the record stops.
    std::optional<Ending> ending;
    Evaluation evaluation;  ///< Of `last`, for the side to move.
    /// If the record stops between a mill and its capture: the turns that complete it, best first.
    std::vector<RatedMove> captures;
    std::optional<std::uint64_t> cut_at;  ///< The budget of blocks, if it cut a search short.
};

/// Judges every move with the history before it, so quiet plies and repetitions count. The options
/// apply to each ply, and with a horizon of 0 no mistake gets a refutation.
[[nodiscard]] Review review(const Database& database, const Record& record,
                            const RatingOptions& options = {});

/// A ply at which some legal move would have been a mistake.
struct Chance {
    std::size_t ply;
    Position position;  ///< What it was played from.
    bool taken;         ///< False if the move that was played is a mistake, as `review` judges it.
};

/// The chances of a game, less those of a prescribed opening. It searches for no forced gain. To
/// find the missed ones alone takes only two lookups a ply.
[[nodiscard]] std::vector<Chance> chances_in(const Database& database, const Record& record,
                                             bool missed_only = false);

/// Such as "draw", "win" or "loss in 12".
[[nodiscard]] std::string value_in_words(const Evaluation& evaluation);

/// A mistake in words, such as "throws away the draw; it holds with b6, d2 or b2".
[[nodiscard]] std::string describe_mistake(const Board& board, const ReviewedMove& move);

/// How a mistake is met, such as "loses a stone by force in 4 plies: f2 b2 f4xd6". Empty if there
/// is no refutation.
[[nodiscard]] std::string describe_refutation(const Board& board, const ReviewedMove& move);

/// Such as "b6, d2 or b2".
[[nodiscard]] std::string list_choices(const Board& board, const Setup& setup,
                                       const std::vector<Move>& moves);

/// A comment without the notes that `annotate` adds.
[[nodiscard]] std::string without_annotation(std::string comment);

/// The record with a value after each move, and a mark and the better moves after each mistake.
/// Its own comments and variations are kept, and a mark that gives way is kept in the comment. The
/// notes of an earlier annotation are replaced, and the tags state the rules that the values are
/// for.
[[nodiscard]] Record annotate(const Rules& rules, Record record, const Review& review);

}  // namespace moulin
