#include "analysis/repetitions.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "analysis/data/sampling.hpp"
#include "analysis/rating.hpp"
#include "analysis/review.hpp"
#include "game/notation.hpp"
#include "game/variants.hpp"
#include "play/players.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace moulin {
namespace {

/// Solves by plain iteration every position that quiet moves can reach from the game's, with a move
/// into a position that has stood twice as a draw. It asks the database only about other moves.
class HistorySolver {
public:
    HistorySolver(const Database& database, const Game& game) : database_(database), game_(game) {
        number_of(game.position());
        for (std::size_t next = 0; next < nodes_.size(); ++next) expand(next);
        for (int distance = 1, idle = 0; idle < 2 || distance <= longest_exit_; ++distance) {
            std::vector<std::pair<std::size_t, Value>> settled;
            for (std::size_t i = 0; i < nodes_.size(); ++i) {
                if (nodes_[i].value.outcome != Outcome::draw) continue;
                const Value best = best_of(nodes_[i]);
                if (best.distance == distance) settled.emplace_back(i, best);
            }
            for (const auto& [i, value] : settled) nodes_[i].value = value;
            idle = settled.empty() ? idle + 1 : 0;
        }
    }

    /// Of a move of the game's position, under the move limit.
    [[nodiscard]] Value value_of(const Move& move) const {
        const std::vector<Move> moves = game_.legal_moves();
        const Value value = along(nodes_[0].edges[std::ranges::find(moves, move) - moves.begin()]);
        const std::optional<int> limit = move_limit_in(game_.rules(), game_.position());
        return limit && game_.position().quiet_plies + value.distance > *limit ? Value() : value;
    }

private:
    struct Edge {
        std::optional<std::size_t> to;
        Value fixed;
    };
    struct Node {
        Position position;
        Value value{};
        std::vector<Edge> edges{};
    };

    std::size_t number_of(Position position) {
        position.quiet_plies = 0;
        const std::tuple key(position.mover.stones.bits(), position.opponent.stones.bits(),
                             position.to_move);
        const auto [entry, is_new] = numbers_.try_emplace(key, nodes_.size());
        if (is_new) nodes_.push_back({position});
        return entry->second;
    }

    void expand(std::size_t index) {
        const Position position = nodes_[index].position;
        const Rules& rules = game_.rules();
        if (const auto ending = ending_on_board(rules, position)) {
            nodes_[index].value = {ending->outcome, 0};
        }
        for (const Move& move : legal_moves(rules, position)) {
            const Position next = after(position, move);
            Edge edge;
            if (!is_quiet(move)) {
                edge.fixed = value_of_move(rules, position, move, database_.lookup(next));
                longest_exit_ = std::max(longest_exit_, edge.fixed.distance);
            } else if (game_.occurrences(next) < 2) {
                edge.to = number_of(next);
            }
            nodes_[index].edges.push_back(edge);
        }
    }

    [[nodiscard]] Value along(const Edge& edge) const {
        if (!edge.to) return edge.fixed;
        const Value next = nodes_[*edge.to].value;
        return next.outcome == Outcome::draw ? Value() : Value{-next.outcome, next.distance + 1};
    }

    [[nodiscard]] Value best_of(const Node& node) const {
        Value best{Outcome::loss, 0};
        for (const Edge& edge : node.edges) {
            if (better(along(edge), best)) best = along(edge);
        }
        return best;
    }

    const Database& database_;
    const Game& game_;
    std::vector<Node> nodes_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, Color>, std::size_t> numbers_;
    int longest_exit_ = 0;
};

/// From a decided position, a walk of quiet moves that keep the value, and that likes to go back.
Game wandering_game(const Database& database, Random& random) {
    const Rules& rules = database.rules();
    std::vector<Sector> sectors = database.graph().sectors();
    std::erase_if(sectors, [&](Sector sector) { return !may_slide(rules, sector.hand_mover); });
    for (int attempt = 0;; ++attempt) {
        Game game(rules, random_position(rules.board, random.pick(sectors), random));
        for (std::uint64_t plies = 5 + random.below(20); plies > 0; --plies) {
            const Outcome outcome = database.lookup(game.position()).outcome;
            std::vector<Move> choices;
            for (const Move& move : game.legal_moves()) {
                const Position next = after(game.position(), move);
                if (outcome == Outcome::draw || !is_quiet(move) || game.occurrences(next) > 1 ||
                    database.lookup(next).outcome != -outcome) {
                    continue;
                }
                choices.insert(choices.end(), game.occurrences(next) == 1 ? 8 : 1, move);
            }
            if (choices.empty()) break;
            game.play(random.pick(choices));
        }
        if (attempt == 200 || (!game.repeated().empty() && !game.ending())) return game;
    }
}

/// Returns how many moves the history has changed.
int check_histories(const Database& database, int games) {
    Random random(3);
    int changed = 0;
    for (int i = 0; i < games; ++i) {
        const Game game = wandering_game(database, random);
        if (game.repeated().empty()) break;
        const Board& board = game.rules().board;
        CAPTURE(to_string(board, game.positions().front()), to_string(board, game.moves()));
        const HistorySolver solver(database, game);
        const std::vector<RatedMove> moves = rate_moves(database, game);
        for (const RatedMove& rated : moves) {
            CAPTURE(to_string(board, rated.move));
            const Value expected = solver.value_of(rated.move);
            REQUIRE(rated.evaluation.outcome == expected.outcome);
            REQUIRE(rated.evaluation.distance.value_or(expected.distance) == expected.distance);
            const Game fresh(game.rules(), game.position());
            changed += evaluate_move(database, fresh, rated.move) == rated.evaluation ? 0 : 1;
        }
        if (!moves.empty() && moves[0].evaluation.outcome != Outcome::draw) {
            Game played = game;
            Player player(database, Level::perfect, i);
            while (!played.ending()) played.play(player.choose(played).move);
            const int sign = played.position().to_move == game.position().to_move ? 1 : -1;
            REQUIRE(sign * static_cast<int>(played.ending()->outcome) ==
                    static_cast<int>(moves[0].evaluation.outcome));
        }
        if (!moves.empty())
            REQUIRE(evaluate(database, game).outcome == moves[0].evaluation.outcome);
    }
    return changed;
}

TEST_CASE("values with a history are those of a plain solver", "[repetition]") {
    int changed = 0;
    for (unsigned seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        Rules rules = test::random_house_rules(seed, 9, 4);
        if (rules.move_limit) *rules.move_limit += 15;
        changed += check_histories(test::solved(rules), 6);
    }
    CHECK(changed > 30);
}

TEST_CASE("so are they on the board of five", "[repetition][.slow]") {
    const Metric metric = GENERATE(Metric::capture, Metric::end);
    CHECK(check_histories(test::solved(test::unlimited("five", metric)), 6) > 0);
}

Game long_win_of_six() {
    const Rules rules = variant_rules("six");
    Game game(rules, parse_position(rules, "BW./BWW/.WB./..W/.B. w 0 0 0"));
    play_moves(game, "c5-e5 a5-a3 e5-c5 a3-a5 c5-e5 a5-a3 e5-c5 c1-c2");
    return game;
}

TEST_CASE("a long win is a draw if every way to it leads through a repetition", "[repetition]") {
    // The stored values give c5-a5 and b3-b2 as wins in 59. After c5-a5 c2-c1, only a5-c5 keeps the
    // win, and that repeats. After b3-b2 a3-a5 White has two moves: b2-b3 c2-c1 repeats the start,
    // and c5-e5 b4-b3 e5-c5 b3-b4 is forced and goes round in a circle.
    const Database database = test::solved(variant_rules("six"));
    const Game game = long_win_of_six();
    for (const RatedMove& rated : rate_moves(database, game)) {
        CHECK(rated.evaluation.outcome == Outcome::draw);
        CHECK(rated.evaluation.spoilt.value().proved);
    }
    const Review found = review(database, record_of(game));
    CHECK(std::ranges::count_if(found.moves, &ReviewedMove::is_mistake) > 0);
}

TEST_CASE("a search that reaches its limit proves nothing", "[repetition]") {
    const Database database = test::solved(variant_rules("six"));
    const Game game = long_win_of_six();
    const Position next = after(game.position(), parse_move(game, "c5-a5"));
    Repetitions stopped(database, 0);
    stopped.set(game.repeated());
    CHECK(!stopped.distance(next, database.lookup(next).distance, 100));

    const Evaluation open{Outcome::draw, {}, Spoilt{Cause::repetition, Outcome::win, 59, false}};
    CHECK(!is_mistake({Outcome::win, 61, {}}, open));
    CHECK(is_mistake(open, {Outcome::loss, 2, {}}));
}

}  // namespace
}  // namespace moulin
