#pragma once

#include "analysis/rating.hpp"
#include "analysis/repetitions.hpp"

namespace moulin {

/// Does the work of rating.hpp. A caller with several questions about one game keeps a Rater, which
/// then searches for the effects of repetition only once. It serves one thread at a time.
class Rater {
public:
    /// The database must outlive it. Throws InputError for options out of range.
    explicit Rater(const Database& database, const RatingOptions& options = {});

    [[nodiscard]] Evaluation evaluate(const Game& game, const std::optional<Move>& pending = {});
    [[nodiscard]] Evaluation evaluate_move(const Game& game, const Move& move);
    /// If a move is named in `played`, the forced gain is sought only for it and the best moves.
    [[nodiscard]] std::vector<RatedMove> rate(const Game& game,
                                              const std::optional<Move>& pending = {},
                                              const std::optional<Move>& played = {});
    /// The first move of `rate` with its evaluation, found more quickly. The game must not be over.
    [[nodiscard]] RatedMove best_move(const Game& game, const std::optional<Move>& pending = {});
    /// Uses only the lengths in `limits`. It plays the line on `game`, then takes it back.
    [[nodiscard]] std::vector<Move> line(Game& game, std::optional<Move> pending,
                                         const LineOptions& limits);

    /// The budget of blocks, if it has cut any search short.
    [[nodiscard]] std::optional<std::uint64_t> cut_at() const { return cut_at_; }

private:
    class Ranking;

    const Database& database_;
    RatingOptions options_;
    Repetitions repetitions_;
    std::optional<std::uint64_t> cut_at_;
};

}  // namespace moulin
