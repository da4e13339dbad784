#include <fmt/format.h>

#include <algorithm>

#include "analysis/random.hpp"
#include "game/error.hpp"
#include "play/estimate.hpp"
#include "play/players.hpp"

namespace moulin {
namespace {

constexpr int win_score = 1'000'000;
constexpr int unbounded = 2 * win_score;

class AlphaBetaPlayer final : public Player {
public:
    AlphaBetaPlayer(int depth, std::uint64_t seed, Judgement judgement)
        : depth_(depth), judgement_(judgement), random_(seed), plies_(depth) {}

    Move choose(const Game& game) override {
        std::vector<Move> moves = game.legal_moves();
        if (moves.empty()) throw InputError("the game is over");
        // The first of the best is kept, so the shuffle makes the choice among equals.
        random_.shuffle(moves);
        Move best = moves.front();
        int alpha = -unbounded;
        for (const Move& move : moves) {
            const Position next = after(game.position(), move);
            const bool repeats = game.occurrences(next) >= 2;
            const int score =
                repeats ? 0 : -search(game.rules(), next, depth_ - 1, -unbounded, -alpha);
            if (score > alpha) {
                alpha = score;
                best = move;
            }
        }
        return best;
    }

private:
    /// What the search keeps for one depth.
    struct Ply {
        std::vector<Move> moves;
        Move killer;  ///< The last quiet move that caused a cut-off, which is tried early.
    };

    int search(const Rules& rules, const Position& position, int depth, int alpha, int beta) {
        if (const auto ending = ending_on_board(rules, position)) {
            return static_cast<int>(ending->outcome) * (win_score + depth);
        }
        if (is_out_of_plies(rules, position)) return 0;
        if (depth == 0) return estimate(rules, position, judgement_);

        Ply& ply = plies_[depth];
        legal_moves(rules, position, ply.moves);
        const auto quiet = std::partition(ply.moves.begin(), ply.moves.end(),
                                          [](const Move& move) { return !move.captures.empty(); });
        std::partition(quiet, ply.moves.end(),
                       [&](const Move& move) { return move == ply.killer; });
        for (const Move& move : ply.moves) {
            alpha =
                std::max(alpha, -search(rules, after(position, move), depth - 1, -beta, -alpha));
            if (alpha >= beta) {
                if (move.captures.empty()) ply.killer = move;
                break;
            }
        }
        return alpha;
    }

    int depth_;
    Judgement judgement_;
    Random random_;
    std::vector<Ply> plies_;
};

}  // namespace

std::unique_ptr<Player> make_alpha_beta_player(int depth, std::uint64_t seed, Judgement judgement) {
    if (depth < 1 || depth > max_search_depth) {
        throw InputError(fmt::format("the search depth must be from 1 to {}", max_search_depth));
    }
    return std::make_unique<AlphaBetaPlayer>(depth, seed, judgement);
}

}  // namespace moulin
