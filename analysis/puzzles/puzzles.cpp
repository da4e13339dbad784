#include "analysis/puzzles/puzzles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <set>
#include <utility>

#include "analysis/block_budget.hpp"
#include "analysis/data/impossible_boards.hpp"
#include "analysis/data/weighted_sectors.hpp"
#include "analysis/lookahead.hpp"
#include "analysis/statistics.hpp"
#include "analysis/symmetries.hpp"
#include "db/blocks.hpp"

namespace moulin {
namespace {

/// The positions of the game with White to move after which a puzzle may arise, in a random order.
std::vector<Position> promising_turns(const Database& database, const Game& game, Random& random) {
    constexpr int decisive_lead = 3;  // With so many more stones, any move wins.
    std::vector<Position> turns;
    for (const Position& position : std::span(game.positions()).first(game.moves().size())) {
        const int lead = position.mover.total() - position.opponent.total();
        if (position.to_move != Color::white || std::abs(lead) >= decisive_lead) continue;
        if (position.mover.in_hand <= 1 || has_distance(database, position))
            turns.push_back(position);
    }
    random.shuffle(turns);
    return turns;
}

/// Positions that can arise after one more move of each side. They all have the same black stones,
/// drawn at random, and so lie in few blocks: reading blocks is most of the work.
std::vector<Position> continuations(const Rules& rules, const Position& position, Random& random) {
    std::vector<Position> reached;
    for (const Position& next : detail::successors_of(rules, position)) {
        std::ranges::copy(detail::successors_of(rules, next), std::back_inserter(reached));
    }
    if (reached.empty()) return reached;
    const Side black = random.pick(reached).opponent;
    std::erase_if(reached, [&](const Position& each) { return each.opponent != black; });
    return diagrams_of(rules.board, reached);
}

class PuzzleSearch {
public:
    PuzzleSearch(const Database& database, const PuzzleOptions& options)
        : database_(database), options_(options), symmetries_(database.rules().board) {}

    [[nodiscard]] bool done() const { return puzzles_.size() >= options_.count; }

    /// The puzzles found. Boards that cannot arise are given only if there is no other.
    [[nodiscard]] std::vector<Puzzle> take() {
        return std::move(puzzles_.empty() ? impossible_ : puzzles_);
    }

    /// Takes at most one puzzle from each game, until the games have long yielded none.
    void consider_games(const GameSource& games, BlockBudget& budget, Random& random) {
        const std::vector<Sector> sectors = select_sectors(database_);
        const std::set<Sector> solved(sectors.begin(), sectors.end());
        // Half of a budget is left for the search by blocks.
        const auto admits = [&](std::span<const Position> positions) {
            return !options_.blocks ||
                   (budget.left() > *options_.blocks / 2 && budget.admit(positions));
        };
        std::uint64_t tried = 0;
        for (int barren = 0; !done() && barren < options_.barren_games; ++barren) {
            for (const Position& turn : promising_turns(database_, games(), random)) {
                std::vector<Position> positions = continuations(database_.rules(), turn, random);
                std::erase_if(positions, [&](const Position& position) {
                    const Sector sector = sector_of(position);
                    return !solved.contains(sector) || !has_distance(database_, position) ||
                           (options_.blocks && is_near_chain(sector));
                });
                tried += positions.size();
                if (tried > options_.tries || !admits(positions)) return;
                const std::vector<Position> wins = wins_among(positions);
                const auto is_puzzle = [&](const Position& win) {
                    return admits(detail::successors_of(database_.rules(), win)) &&
                           add(win, Puzzle::Source::play);
                };
                if (std::ranges::none_of(wins, is_puzzle)) continue;
                barren = 0;
                break;
            }
        }
    }

    void consider(const std::vector<Position>& positions) {
        for (const Position& win : wins_among(positions)) {
            if (!done()) add(win, Puzzle::Source::board);
        }
    }

    /// Tries a few of the wins that share a block with this position. False if the budget is spent.
    bool consider_block(const Position& position, BlockBudget& budget, Random& random) {
        constexpr std::size_t wins_tried = 4;  // Neighbours are alike, and mostly fail alike.
        if (is_near_chain(sector_of(position))) return true;
        if (!budget.admit({&position, 1})) return false;
        auto wins = Blocks(database_).stored_beside(position, {Outcome::win, options_.plies});
        random.shuffle(wins);
        wins.resize(std::min(wins.size(), wins_tried));
        for (const Position& win : wins) {
            if (!budget.admit(detail::successors_of(database_.rules(), win))) return false;
            consider({win});
            if (done()) break;
        }
        return true;
    }

private:
    /// Whether rating a position takes a search of several plies, which would spend any budget.
    [[nodiscard]] bool is_near_chain(Sector sector) const {
        const auto is_deep = [&](Sector each) { return database_.search_depth(each) > 1; };
        return is_deep(sector) ||
               std::ranges::any_of(database_.graph().successors(sector), is_deep);
    }

    /// Those of the positions that can be wins of the right length.
    [[nodiscard]] std::vector<Position> wins_among(const std::vector<Position>& positions) const {
        const std::vector<Evaluation> evaluations = evaluate(database_, positions);
        std::vector<Position> wins;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            if (may_have_length(evaluations[i], options_.plies)) wins.push_back(positions[i]);
        }
        return wins;
    }

    /// True if the win is a puzzle, and no image of it has been tried.
    bool add(const Position& win, Puzzle::Source source) {
        const bool impossible = source == Puzzle::Source::board && options_.sectors.empty() &&
                                is_proved_impossible(database_.graph(), win);
        std::vector<Puzzle>& list = impossible ? impossible_ : puzzles_;
        if (list.size() >= options_.count) return false;
        if (!seen_.insert(symmetries_.class_of(win)).second) return false;
        std::optional<Puzzle> puzzle =
            puzzle_in(database_, win, source, horizon_for(options_.plies));
        if (!puzzle || puzzle->length() != options_.plies) return false;
        list.push_back(std::move(*puzzle));
        if (options_.on_puzzle && !impossible) options_.on_puzzle();
        return true;
    }

    const Database& database_;
    const PuzzleOptions& options_;
    Symmetries symmetries_;
    PositionClasses seen_;
    std::vector<Puzzle> puzzles_;
    std::vector<Puzzle> impossible_;
};

}  // namespace

void check_puzzle_request(std::uint64_t count, int plies) {
    if (plies < 1) throw InputError("a puzzle takes at least one ply");
    if (count > PuzzleOptions::max_count) {
        throw InputError(
            fmt::format("the count of puzzles is at most {}", PuzzleOptions::max_count));
    }
}

int horizon_for(int plies) {
    return std::clamp(plies, default_horizon, max_horizon);
}

bool may_have_length(const Evaluation& evaluation, int plies) {
    const bool may_be_forced = plies % 2 == 1 && plies <= max_horizon;
    return evaluation.outcome == Outcome::win &&
           (evaluation.distance ? evaluation.distance == plies : may_be_forced);
}

std::vector<Puzzle> find_puzzles(const Database& database, const PuzzleOptions& options,
                                 const GameSource& games) {
    check_puzzle_request(options.count, options.plies);
    database.require_distances("the search for puzzles");

    // Sectors are tried by how dense they are in such wins, which is where tries pay best.
    constexpr std::uint64_t precision = 1 << 20;
    detail::WeightedSectors weighted;
    std::vector<Position> examples;
    int longest = 0;
    bool has_placing_wins = false;
    if (options.sectors.empty()) Blocks(database).prefetch_summaries();
    for (const Sector sector : select_sectors(database, options.sectors)) {
        const SectorStatistics found = statistics(database, sector);
        longest = std::max(longest, found.wins.longest().value_or(0));
        // Placing puzzles take a search each, so they come only from sectors that are named.
        const bool placing = !found.wins.longest() && !options.sectors.empty();
        if (!found.wins.longest() && !placing) continue;
        has_placing_wins = has_placing_wins || (placing && found.wins.total.boards > 0);
        const std::uint64_t boards =
            found.wins.total.boards + found.draws.boards + found.losses.total.boards;
        for (const ValueCount& count : database.summary(sector).counts) {
            const auto distance = placing ? std::nullopt : std::optional(count.value.distance);
            if (!may_have_length({count.value.outcome, distance, {}}, options.plies)) continue;
            weighted.add(sector, precision * count.boards / boards + 1);
            examples.push_back(count.example);
        }
    }
    if (examples.empty()) {
        std::string cause = fmt::format("the longest has {}", longest);
        if (longest == 0) cause = "they hold no win that takes a move";
        if (has_placing_wins) {
            cause =
                fmt::format("a forced gain takes an odd number of plies, up to {}", max_horizon);
        } else if (database.rules().metric == Metric::end && options.plies % 2 == 0) {
            cause = "a win takes an odd number of plies";
        }
        throw InputError(
            fmt::format("no win in these sectors has the distance {}; {}", options.plies, cause));
    }

    PuzzleSearch search(database, options);
    BlockBudget budget(database, options.blocks.value_or(0));
    Random random(options.seed);
    if (games && options.sectors.empty()) search.consider_games(games, budget, random);
    if (options.blocks) {
        // A small game may never spend the budget, so the draws are counted too.
        constexpr std::uint64_t max_draws = 500;
        const std::uint64_t draws = std::min({options.tries, *options.blocks / 2, max_draws});
        std::vector<Position> starts = weighted.draw(database.rules().board, draws, random);
        starts.insert(starts.end(), examples.begin(), examples.end());
        for (const Position& start : starts) {
            if (search.done() || !search.consider_block(start, budget, random)) break;
        }
        return search.take();
    }
    constexpr std::uint64_t largest_batch = 1 << 18;
    std::uint64_t batch = 256;
    for (std::uint64_t left = options.tries; left > 0 && !search.done(); left -= batch) {
        batch = std::min({2 * batch, largest_batch, left});
        search.consider(weighted.draw(database.rules().board, batch, random));
    }
    // The longest wins are too rare to meet by chance, but each sector's file names one of each.
    if (!search.done()) search.consider(examples);
    return search.take();
}

}  // namespace moulin
