#include "play/search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <unordered_map>
#include <vector>

#include "analysis/gain_search.hpp"
#include "analysis/symmetries.hpp"

namespace moulin {
namespace {

constexpr int win_score = 1'000'000;
constexpr int unbounded = 2 * win_score;

struct Weights {
    int stone;
    int slide;
    std::array<int, 4> line;  ///< For a line that only one side is on, by its stones there.
    int own_threat;
    std::array<int, 3> enemy_threats;  ///< For none, one, and more.
};

// From a logistic fit to the solved standard game: which of two positions has the better value.
constexpr Weights while_placing{60, 15, {0, 35, 80, 60}, 85, {0, 5, 40}};
constexpr Weights while_sliding{95, 15, {0, 10, 20, 25}, 125, {0, 80, 125}};

/// A heuristic score of an unfinished position: greater is better for the side to move.
int estimate(const Rules& rules, const Position& position, Judgement judgement) {
    const int stones = position.mover.total() - position.opponent.total();
    const int slides = free_slides(rules.board, position.mover.stones, position.occupied()) -
                       free_slides(rules.board, position.opponent.stones, position.occupied());
    if (judgement == Judgement::material) return 100 * stones + slides;

    const Weights& weights = position.mover.in_hand > 0 ? while_placing : while_sliding;
    int score = weights.stone * stones + weights.slide * slides;
    for (const PointSet mill : rules.board.mills()) {
        const int own = (mill & position.mover.stones).size();
        const int enemy = (mill & position.opponent.stones).size();
        if (own == 0 || enemy == 0) score += weights.line[own] - weights.line[enemy];
    }
    if (!mill_threats(rules, position, position.to_move).empty()) score += weights.own_threat;
    const int threats = mill_threats(rules, position, other(position.to_move)).size();
    return score - weights.enemy_threats[std::min(threats, 2)];
}

/// The values of the positions in which a search enters a solved sector. They are gathered during a
/// pass of the search and looked up together after it, which spares a slow storage many requests.
class SolvedLeaves {
public:
    SolvedLeaves(const Database& database, std::uint64_t blocks)
        : database_(database), symmetries_(database.rules().board), budget_(database, blocks) {}

    /// None if the search must go on below the position. Until its lookup, a leaf counts as a draw.
    std::optional<Outcome> outcome(const Position& position) {
        // Only a capture or a placement leaves the unsolved sectors, and nothing repeats after it.
        if (position.quiet_plies > 0) return std::nullopt;
        const auto [sector, is_new] = solved_.try_emplace(sector_of(position));
        if (is_new) sector->second = database_.is_solved(sector->first);
        if (!sector->second) return std::nullopt;
        const auto known = known_.find(symmetries_.class_of(position));
        if (known != known_.end()) return known->second;
        if (budget_.ran_out()) return std::nullopt;
        wanted_.push_back(position);
        return Outcome::draw;
    }

    /// False if the last pass met no new leaf, so that its result stands.
    bool look_up() {
        if (wanted_.empty()) return false;
        if (budget_.admit(wanted_)) {
            const std::vector<Evaluation> values = evaluate(database_, wanted_);
            for (std::size_t i = 0; i < values.size(); ++i) {
                known_[symmetries_.class_of(wanted_[i])] = values[i].outcome;
            }
        }
        wanted_.clear();
        return true;
    }

private:
    const Database& database_;
    Symmetries symmetries_;
    BlockBudget budget_;
    std::map<Sector, bool> solved_;
    std::unordered_map<PositionClass, Outcome, PositionClass::Hash> known_;
    std::vector<Position> wanted_;
};

class AlphaBeta {
public:
    struct Result {
        Move move;
        int score = 0;
        int nodes = 0;  ///< The positions that the last pass visited.
    };

    AlphaBeta(const Game& game, Judgement judgement, SolvedLeaves* leaves = nullptr)
        : game_(game), judgement_(judgement), leaves_(leaves) {}

    /// With `assumed`, a line that is undecided at that depth has this outcome for the side to
    /// move, and only the sign of the score means anything.
    Result best(std::span<const Move> moves, int depth, std::optional<Outcome> assumed = {}) {
        plies_.resize(depth);
        assumed_ = assumed;
        const int beta = assumed ? 1 : unbounded;
        do {
            result_ = {moves.front(), -beta};
            for (const Move& move : moves) {
                const Position next = after(game_.position(), move);
                const int score =
                    repeats(next) ? 0 : -search(next, depth - 1, -beta, -result_.score);
                if (score > result_.score) result_ = {move, score, result_.nodes};
                if (score >= beta) break;
            }
        } while (leaves_ != nullptr && leaves_->look_up());
        return result_;
    }

private:
    /// What the search keeps for one depth.
    struct Ply {
        std::vector<Move> moves;
        Move killer;  ///< The last quiet move that caused a cut-off, which is tried early.
    };

    [[nodiscard]] bool repeats(const Position& position) const {
        return !game_.repeated().empty() && game_.occurrences(position) >= 2;
    }

    [[nodiscard]] std::optional<Outcome> decided(const Position& position) const {
        if (const auto ending = ending_on_board(game_.rules(), position)) return ending->outcome;
        if (is_out_of_plies(game_.rules(), position)) return Outcome::draw;
        // The levels that look nothing up prove nothing, and see a repetition only one move ahead.
        if (leaves_ == nullptr) return std::nullopt;
        return repeats(position) ? Outcome::draw : leaves_->outcome(position);
    }

    int search(const Position& position, int depth, int alpha, int beta) {
        ++result_.nodes;
        if (const auto outcome = decided(position)) {
            return static_cast<int>(*outcome) * (win_score + depth);
        }
        if (depth == 0) {
            if (!assumed_) return estimate(game_.rules(), position, judgement_);
            const bool is_own = position.to_move == game_.position().to_move;
            return static_cast<int>(is_own ? *assumed_ : -*assumed_);
        }

        Ply& ply = plies_[depth];
        legal_moves(game_.rules(), position, ply.moves);
        // The order changes no score, but it changes the count of nodes, on which the depth
        // depends. So it must be the same on every platform, as that of `std::partition` is not.
        auto front = ply.moves.begin();
        for (Move& move : ply.moves) {
            if (!move.captures.empty()) std::swap(move, *front++);
        }
        const auto killer = std::find(front, ply.moves.end(), ply.killer);
        if (killer != ply.moves.end()) std::iter_swap(front, killer);
        for (const Move& move : ply.moves) {
            alpha = std::max(alpha, -search(after(position, move), depth - 1, -beta, -alpha));
            if (alpha >= beta) {
                if (move.captures.empty()) ply.killer = move;
                break;
            }
        }
        return alpha;
    }

    const Game& game_;
    Judgement judgement_;
    SolvedLeaves* leaves_;
    std::optional<Outcome> assumed_;
    std::vector<Ply> plies_;
    Result result_;
};

}  // namespace

Move search_move(const Game& game, std::span<const Move> moves, int depth, Judgement judgement) {
    return AlphaBeta(game, judgement).best(moves, depth).move;
}

Choice search_move(const Game& game, std::span<const Move> moves, const Database& database,
                   std::optional<std::uint64_t> blocks) {
    // Work is counted in positions, not in time, so that a seed fixes the move.
    constexpr int enough_nodes = 20'000;
    constexpr int max_depth = 12;
    SolvedLeaves leaves(database, blocks.value_or(GainSearch::default_blocks));
    AlphaBeta search(game, Judgement::positional, &leaves);
    AlphaBeta::Result found;
    int depth = 0;
    while (depth < max_depth && found.nodes < enough_nodes && std::abs(found.score) < win_score) {
        found = search.best(moves, ++depth);
    }

    // The move is exact if at its worst it is as good as any move at its best.
    const auto bound = [&](std::span<const Move> among, Outcome assumed) {
        return static_cast<Outcome>(std::clamp(search.best(among, depth, assumed).score, -1, 1));
    };
    const Outcome at_worst = bound({&found.move, 1}, Outcome::loss);
    if (at_worst < bound(moves, Outcome::win)) return {found.move};
    return {found.move, at_worst};
}

}  // namespace moulin
