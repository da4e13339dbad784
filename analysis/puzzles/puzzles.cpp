#include "analysis/puzzles/puzzles.hpp"

#include <fmt/format.h>

#include "analysis/block_budget.hpp"
#include "analysis/data/impossible_boards.hpp"

namespace moulin {
namespace {

/// Whether a position with this evaluation can be a puzzle of that length.
bool may_have_length(const Evaluation& evaluation, int plies) {
    const bool may_be_forced = plies % 2 == 1 && plies <= max_horizon;
    return evaluation.outcome == Outcome::win &&
           (evaluation.distance ? evaluation.distance == plies : may_be_forced);
}

class PuzzleSearch {
public:
    PuzzleSearch(const Database& database, const PuzzleOptions& options)
        : database_(database), options_(options) {}

    /// Boards that cannot arise are given only if there is no other.
    [[nodiscard]] std::vector<Puzzle> run(const GameSource& games) {
        weigh_sectors();
        if (games && options_.sectors.empty()) search_games(games);
        if (options_.blocks) {
            search_blocks();
        } else {
            search_boards();
        }
        return std::move(puzzles_.empty() ? impossible_ : puzzles_);
    }

private:
    [[nodiscard]] bool done() const { return puzzles_.size() >= options_.count; }

    /// Sectors are tried by how dense they are in such wins, which is where tries pay best.
    void weigh_sectors() {
        constexpr std::uint64_t precision = 1 << 20;
        int longest = 0;
        bool has_placing_wins = false;
        if (options_.sectors.empty()) Blocks(database_).prefetch_summaries();
        for (const Sector sector : select_sectors(database_, options_.sectors)) {
            sectors_.insert(sector);
            const SectorStatistics found = statistics(database_, sector);
            longest = std::max(longest, found.longest[Outcome::win].plies.value_or(0));
            // Placing puzzles take a search each, so they come only from sectors that are named.
            const bool placing = !found.longest[Outcome::win].plies;
            if (placing && options_.sectors.empty()) continue;
            if (placing && found.boards[Outcome::win] > 0) has_placing_wins = true;
            for (const ValueCount& count : database_.summary(sector).counts) {
                const auto distance = placing ? std::nullopt : std::optional(count.value.distance);
                if (!may_have_length({count.value.outcome, distance, {}}, options_.plies)) continue;
                weighted_.add(sector, precision * count.boards / found.boards.total() + 1);
                examples_.push_back(count.example);
            }
        }
        if (!examples_.empty()) return;
        std::string cause = fmt::format("the longest has {}", longest);
        if (longest == 0) cause = "they hold no win that takes a move";
        if (has_placing_wins) {
            cause =
                fmt::format("a forced gain takes an odd number of plies, up to {}", max_horizon);
        } else if (rules_.metric == Metric::end && options_.plies % 2 == 0) {
            cause = "a win takes an odd number of plies";
        }
        throw InputError(
            fmt::format("no win in these sectors has the distance {}; {}", options_.plies, cause));
    }

    /// Takes at most one puzzle from each game, until the games have long yielded none. Half of a
    /// budget is left for the search by blocks.
    void search_games(const GameSource& games) {
        const auto is_puzzle = [&](const Position& win) {
            return !budget_.is_half_spent() && budget_.admit_moves(win) &&
                   add(win, Puzzle::Source::play);
        };
        std::uint64_t tried = 0;
        for (int barren = 0; !done() && barren < options_.barren_games; ++barren) {
            for (const Position& turn : promising_turns(games())) {
                const std::vector<Position> positions = continuations(turn);
                tried += positions.size();
                if (tried > options_.tries || budget_.is_half_spent() || !budget_.admit(positions))
                    return;
                if (std::ranges::none_of(wins_among(positions), is_puzzle)) continue;
                barren = 0;
                break;
            }
        }
    }

    /// The positions of the game with White to move after which a puzzle may arise, shuffled.
    std::vector<Position> promising_turns(const Game& game) {
        constexpr int decisive_lead = 3;  // With so many more stones, any move wins.
        std::vector<Position> turns;
        for (const Position& turn : std::span(game.positions()).first(game.moves().size())) {
            const int lead = turn.mover.total() - turn.opponent.total();
            if (turn.to_move != Color::white || std::abs(lead) >= decisive_lead) continue;
            if (turn.mover.in_hand <= 1 || has_distance(database_, turn)) turns.push_back(turn);
        }
        random_.shuffle(turns);
        return turns;
    }

    /// Positions that can arise after one more move of each side. They all have the same black
    /// stones, drawn at random, and so lie in few blocks: reading blocks is most of the work.
    std::vector<Position> continuations(const Position& turn) {
        auto reached = detail::successors_of(rules_, detail::successors_of(rules_, {&turn, 1}));
        if (reached.empty()) return reached;
        const Side black = random_.pick(reached).opponent;
        std::erase_if(reached, [&](const Position& each) { return each.opponent != black; });
        reached = diagrams_of(rules_.board, reached);
        std::erase_if(reached, [&](const Position& each) {
            return !sectors_.contains(sector_of(each)) || !has_distance(database_, each) ||
                   (options_.blocks && is_near_chain(sector_of(each)));
        });
        return reached;
    }

    void search_boards() {
        constexpr std::uint64_t largest_batch = 1 << 18;
        std::uint64_t batch = 256;
        for (std::uint64_t left = options_.tries; left > 0 && !done(); left -= batch) {
            batch = std::min({2 * batch, largest_batch, left});
            consider(random_boards(batch));
        }
        // The longest wins are too rare to meet by chance, but the summaries name one of each.
        if (!done()) consider(examples_);
    }

    /// Tries a few of the wins in each of some blocks, until the budget is spent.
    void search_blocks() {
        constexpr std::size_t wins_tried = 4;     // Neighbours are alike, and mostly fail alike.
        constexpr std::uint64_t max_draws = 500;  // A small game may never spend the budget.
        auto starts = random_boards(std::min({options_.tries, *options_.blocks / 2, max_draws}));
        starts.insert(starts.end(), examples_.begin(), examples_.end());
        for (const Position& start : starts) {
            if (done()) return;
            if (is_near_chain(sector_of(start))) continue;
            if (!budget_.admit({&start, 1})) return;
            auto wins = Blocks(database_).stored_beside(start, {Outcome::win, options_.plies});
            random_.shuffle(wins);
            for (const Position& win : std::span(wins).first(std::min(wins.size(), wins_tried))) {
                if (done() || !budget_.admit_moves(win)) return;
                consider({win});
            }
        }
    }

    std::vector<Position> random_boards(std::uint64_t count) {
        std::vector<Position> boards(count);
        for (Position& board : boards) board = weighted_.draw(rules_.board, random_);
        return boards;
    }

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

    void consider(const std::vector<Position>& boards) {
        for (const Position& win : wins_among(boards)) {
            if (!done()) add(win, Puzzle::Source::board);
        }
    }

    /// True if the win is a puzzle, and no image of it has been tried.
    bool add(const Position& win, Puzzle::Source source) {
        const bool impossible = source == Puzzle::Source::board && options_.sectors.empty() &&
                                is_proved_impossible(database_.graph(), win);
        std::vector<Puzzle>& list = impossible ? impossible_ : puzzles_;
        if (list.size() >= options_.count) return false;
        if (!seen_.insert(symmetries_.class_of(win)).second) return false;
        const std::optional<Puzzle> puzzle = puzzle_in(database_, win, source, options_.plies);
        if (!puzzle) return false;
        list.push_back(*puzzle);
        if (options_.on_puzzle && !impossible) options_.on_puzzle();
        return true;
    }

    const Database& database_;
    const PuzzleOptions& options_;
    const Rules& rules_ = database_.rules();
    Symmetries symmetries_{rules_.board};
    BlockBudget budget_{database_, options_.blocks};
    Random random_{options_.seed};
    std::set<Sector> sectors_;
    WeightedSectors weighted_;
    std::vector<Position> examples_;  ///< Wins of that length, from the sectors' summaries.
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

std::vector<Puzzle> find_puzzles(const Database& database, const PuzzleOptions& options,
                                 const GameSource& games) {
    check_puzzle_request(options.count, options.plies);
    database.require_distances("the search for puzzles");
    return PuzzleSearch(database, options).run(games);
}

RecordedPuzzles::RecordedPuzzles(const Database& database, const RecordedPuzzleOptions& options)
    : database_(database), options_(options), symmetries_(database.rules().board) {
    check_puzzle_request(options.count, options.plies.value_or(1));
    if (options.plies) database.require_distances("a puzzle of a given length");
}

void RecordedPuzzles::add(const Record& record, const std::string& file, std::uint64_t game) {
    add_line(record, record, record.start.position, 0,
             {file, game, record.player(Color::white), record.player(Color::black)});
}

void RecordedPuzzles::add_line(const Record& record, const MoveSequence& line,
                               const Position& start, std::size_t first_ply, RecordedPly origin) {
    Game game(database_.rules(), start);
    for (const RecordedMove& recorded : line.moves) game.play(recorded.move);
    // A record that begins between a mill and its capture does not tell what stood before.
    std::size_t skipped = record.start.pending ? 1 : 0;
    if (options_.missed) skipped = std::max(skipped, record.prescribed_plies());
    for (std::size_t ply = 0; ply < game.positions().size() && !is_full(); ++ply) {
        origin.number = record.move_number(first_ply + ply);
        origin.played = ply < line.moves.size() ? std::optional(game.moves()[ply]) : std::nullopt;
        if (first_ply + ply >= skipped) consider(game.positions()[ply], origin);
    }
    if (options_.missed) return;
    origin.in_variation = true;
    for (std::size_t ply = 0; ply < line.moves.size() && !is_full(); ++ply) {
        for (const MoveSequence& variation : line.moves[ply].variations) {
            add_line(record, variation, game.positions()[ply], first_ply + ply, origin);
        }
    }
}

void RecordedPuzzles::consider(Position position, const RecordedPly& origin) {
    position.quiet_plies = 0;
    if (taken_.contains(symmetries_.class_of(position))) return;
    const Evaluation value = evaluate(database_, position);
    if (value.outcome == Outcome::loss) return;
    if (options_.plies && !may_have_length(value, *options_.plies)) return;
    if (options_.missed) {
        if (!origin.played) return;
        if (-evaluate(database_, after(position, *origin.played)).outcome >= value.outcome) return;
    }
    const auto puzzle = puzzle_in(database_, position, Puzzle::Source::record, options_.plies);
    if (!puzzle) return;
    taken_.insert(symmetries_.class_of(position));
    puzzles_.emplace_back(*puzzle).recorded = origin;
}

}  // namespace moulin
