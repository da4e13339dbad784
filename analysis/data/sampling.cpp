#include "analysis/data/sampling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

#include "analysis/data/impossible_boards.hpp"
#include "analysis/symmetries.hpp"
#include "db/search/score.hpp"
#include "game/options/rule_table.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

constexpr std::uint64_t max_batch = 1 << 18;
/// Boards drawn for each one that is kept. A probe takes microseconds, so past this a sample would
/// take seconds a row.
constexpr std::uint64_t max_rarity = 1'000'000;
/// The limit on a sample that must be held in memory.
constexpr std::uint64_t max_held_rows = 20'000'000;

using Take = std::function<void(const SampleRow&)>;

/// Draws the boards of some sectors, each as often as any other. Those that it keeps depend on the
/// seed alone, and not on how many are asked for at a time.
struct BoardStream {
    Random random;
    WeightedSectors sectors{};
    std::uint64_t matches = 0;  ///< The boards of the value that is wanted,
    std::uint64_t classes = 0;  ///< and their classes.
    std::uint64_t draws = 0;
    std::uint64_t hits = 0;
    std::uint64_t last_hit = 0;  ///< The number of that draw.
    std::uint64_t misses = 0;    ///< The boards that were looked up in vain since.
    std::deque<std::pair<Position, Evaluation>> ready{};

    /// How many boards there are for each one of that value, rounded up.
    [[nodiscard]] std::uint64_t rarity() const { return (sectors.total() - 1) / matches + 1; }

    /// Whether a run of so many draws with no hit leaves none to expect. The summaries cannot tell,
    /// for they count finished games and impossible boards too.
    [[nodiscard]] bool gives_up(std::uint64_t run, bool distinct) const {
        constexpr std::uint64_t least = 20'000;
        constexpr std::uint64_t margin = 30;
        if (distinct && hits == classes) return true;
        if (run <= least) return false;
        // With no repeats, the last class may have just one of all the boards.
        const std::uint64_t usual = distinct ? std::min(sectors.total(), 2 * last_hit)
                                             : last_hit / std::max<std::uint64_t>(hits, 1);
        return run > least + margin * std::max(usual, 3 * rarity());
    }
};

InputError too_few(std::string_view cause, std::uint64_t count) {
    if (count == 0) return InputError{fmt::format("{} no such position", cause)};
    return InputError{fmt::format("{} only {}; ask for no more", cause,
                                  counted(count, "such position", "such positions"))};
}

/// Finds the positions of one sample.
struct Sampler {
    const Database& database;
    const SampleOptions& options;
    Random random{options.seed};
    Symmetries symmetries{database.rules().board};
    PositionClasses seen{};

    void run(const Take& take) { return options.games ? from_games(take) : from_boards(take); }

    /// With no repeats, it accepts a symmetry class once.
    bool accepts(const Position& position, Outcome outcome) {
        return outcome == options.outcome.value_or(outcome) &&
               !ending_on_board(database.rules(), position) &&
               (!options.distinct || seen.insert(symmetries.class_of(position)).second);
    }

    /// One for all the sectors, or one for each if they are to be balanced.
    std::vector<BoardStream> board_streams() {
        const auto wanted = [&](const OutcomeCounts& counts) {
            return options.outcome ? counts[*options.outcome] : counts.total();
        };
        std::vector<BoardStream> streams;
        for (const Sector sector : select_sectors(database, options.sectors)) {
            const std::uint64_t seed = options.balance_sectors ? random.next() : options.seed;
            const SectorStatistics found = statistics(database, sector);
            if (wanted(found.boards) == 0) continue;
            if (options.balance_sectors || streams.empty()) streams.push_back({Random(seed)});
            streams.back().sectors.add(sector, found.boards.total());
            streams.back().matches += wanted(found.boards);
            streams.back().classes += wanted(found.classes);
        }
        if (streams.empty()) throw InputError("no position in these sectors has that value");
        std::uint64_t classes = 0;
        std::uint64_t rarities = 0;
        for (const BoardStream& stream : streams) {
            classes += stream.classes;
            rarities += stream.rarity();
        }
        if (const std::uint64_t rarity = rarities / streams.size(); rarity > max_rarity) {
            throw InputError(fmt::format(
                "such positions are too rare to sample: one board in {}; name other sectors",
                rarity));
        }
        if (options.distinct && options.count > classes) throw too_few("the sectors hold", classes);
        return streams;
    }

    /// Makes so many boards ready, looking them up together for speed. False if it runs out.
    bool prepare(BoardStream& stream, std::uint64_t count) {
        const auto gives_up = [&](std::uint64_t draw, std::uint64_t since) {
            return stream.gives_up(draw - since, options.distinct);
        };
        while (stream.ready.size() < count) {
            if (gives_up(stream.draws, stream.last_hit)) return false;
            const auto wanted = (count - stream.ready.size()) * stream.rarity() + stream.misses;
            std::vector<Position> boards;
            std::vector<std::uint64_t> numbers;
            while (boards.size() < std::min(wanted, max_batch) &&
                   !gives_up(stream.draws, numbers.empty() ? stream.last_hit : numbers.back())) {
                const Position board = stream.sectors.draw(database.rules().board, stream.random);
                ++stream.draws;
                if (!options.all_boards && is_proved_impossible(database.graph(), board)) continue;
                boards.push_back(board);
                numbers.push_back(stream.draws);
            }
            // The best move gives the value, which saves a block a row.
            const auto values = options.with_moves && !options.outcome
                                    ? std::vector<Evaluation>(boards.size())
                                    : evaluate(database, boards);
            for (std::size_t i = 0; i < boards.size(); ++i) {
                if (gives_up(numbers[i], stream.last_hit)) break;
                ++stream.misses;
                if (!accepts(boards[i], values[i].outcome)) continue;
                stream.misses = 0;
                stream.ready.emplace_back(boards[i], values[i]);
                stream.last_hit = numbers[i];
                ++stream.hits;
            }
        }
        return true;
    }

    void from_boards(const Take& take) {
        std::vector<BoardStream> streams = board_streams();
        std::set<std::size_t> run_out;
        for (std::uint64_t taken = 0; taken < options.count;) {
            if (run_out.size() == streams.size()) {
                if (taken > 0 && options.distinct) throw too_few("the sectors hold", taken);
                throw InputError(fmt::format(
                    "all or nearly all such positions are finished games{}",
                    options.all_boards ? ""
                                       : ", or cannot arise in play; add --all-boards for those"));
            }
            // Each row has its stream beforehand, so that rejected boards upset no balance.
            std::vector<std::size_t> turns(std::min(options.count - taken, max_batch));
            std::vector<std::uint64_t> counts(streams.size());
            for (std::size_t& turn : turns) ++counts[turn = random.below(streams.size())];
            for (std::size_t i = 0; i < streams.size(); ++i) {
                if (!prepare(streams[i], counts[i])) run_out.insert(i);
            }
            for (const std::size_t turn : turns) {
                auto& ready = streams[turn].ready;
                if (ready.empty()) continue;
                take({ready.front().first, ready.front().second});
                ready.pop_front();
                ++taken;
            }
        }
    }

    void from_games(const Take& take) {
        constexpr int max_barren_games = 1000;
        // Neighbours in a game are much alike, so few are taken from each.
        constexpr std::uint64_t plies_per_position = 4;
        if (options.balance_sectors) {
            throw InputError("positions from play cannot be balanced by sector; name the sectors");
        }
        if (options.all_boards) {
            throw InputError("every position from play can arise; ask for those or for all boards");
        }
        std::set<Sector> sectors;
        for (const Sector sector : select_sectors(database, options.sectors)) {
            // Asking for its summary refuses a sector that is not solved.
            sectors.insert(database.summary(sector).sector);
        }
        std::uint64_t taken = 0;
        for (int barren = 0; taken < options.count;) {
            auto positions = diagrams_of(database.rules().board, options.games().positions());
            std::erase_if(positions, [&](const Position& position) {
                return random.below(plies_per_position) > 0 ||
                       !sectors.contains(sector_of(position));
            });
            const std::vector<Evaluation> values = evaluate(database, positions);
            ++barren;
            for (std::size_t i = 0; i < positions.size() && taken < options.count; ++i) {
                if (!accepts(positions[i], values[i].outcome)) continue;
                take({positions[i], values[i]});
                ++taken;
                barren = 0;
            }
            if (barren == max_barren_games) throw too_few("the games reach", taken);
        }
    }
};

/// Hands over a whole sample with the value of every move.
void add_moves(const Database& database, const std::vector<Position>& positions, const Take& take) {
    constexpr std::size_t lookups_at_once = 1 << 21;
    // The moves of one sector lead to a few others, so in this order they share the most blocks.
    std::vector<std::size_t> by_sector(positions.size());
    std::iota(by_sector.begin(), by_sector.end(), 0);
    std::ranges::sort(by_sector, {}, [&](auto row) { return slot_of(sector_of(positions[row])); });

    std::vector<std::int16_t> scores;  // Of the position after each move of each row.
    std::vector<std::size_t> first_scores(positions.size());
    std::size_t most_moves = 0;
    std::vector<Move> moves;
    std::vector<Position> successors;
    for (const std::size_t row : by_sector) {
        first_scores[row] = scores.size() + successors.size();
        legal_moves(database.rules(), positions[row], moves);
        most_moves = std::max(most_moves, moves.size());
        for (const Move& move : moves) successors.push_back(after(positions[row], move));
        if (successors.size() < lookups_at_once && row != by_sector.back()) continue;
        for (const Value value : database.lookup(successors)) {
            scores.push_back(static_cast<std::int16_t>(score_of(value)));
        }
        successors.clear();
    }

    std::vector<detail::Prospect> prospects;
    for (std::size_t row = 0; row < positions.size(); ++row) {
        legal_moves(database.rules(), positions[row], moves);
        prospects.clear();
        for (const Move& move : moves) {
            const Value next = value_with(scores[first_scores[row] + prospects.size()]);
            prospects.push_back(detail::prospect_of(database, positions[row], move, next));
        }
        std::ranges::sort(prospects, {}, [](const auto& each) { return move_number(each.move); });
        const auto best = std::ranges::min(prospects, better, &detail::Prospect::value);
        take({positions[row], best.evaluation, prospects, most_moves});
    }
}

}  // namespace

Position random_position(const Board& board, Sector sector, Random& random) {
    const int stones = sector.mover + sector.opponent;
    if (sector.mover < 0 || sector.opponent < 0 || stones > board.size()) {
        throw InputError(fmt::format("the sector {} does not fit the board", to_string(sector)));
    }
    std::array<std::uint8_t, max_points> points{};
    std::iota(points.begin(), points.end(), 0);
    Position position{{{}, sector.hand_mover}, {{}, sector.hand_opponent}};
    for (int i = 0; i < stones; ++i) {
        std::swap(points[i], points[i + random.below(board.size() - i)]);
        (i < sector.mover ? position.mover : position.opponent).stones |=
            PointSet(Point{points[i]});
    }
    return position;
}

std::vector<Position> diagrams_of(const Board& board, std::span<const Position> positions) {
    std::vector<Position> diagrams;
    for (const Position& position : positions) {
        if (ban_in_force(board, position, Color::white) ||
            ban_in_force(board, position, Color::black))
            continue;
        diagrams.push_back({position.mover, position.opponent, position.to_move});
    }
    return diagrams;
}

void require_sector(const Database& database, Sector sector) {
    if (database.graph().contains(sector)) return;
    throw InputError(fmt::format("the sector {} cannot arise with {}", to_string(sector),
                                 find_rule("stones")->phrase(database.rules())));
}

std::vector<Sector> solved_sectors(const Database& database) {
    std::vector<Sector> solved = database.graph().sectors();
    std::erase_if(solved, [&](Sector sector) { return !database.is_solved(sector); });
    return solved;
}

std::vector<Sector> select_sectors(const Database& database, std::vector<Sector> wanted) {
    for (const Sector sector : wanted) require_sector(database, sector);
    if (wanted.empty()) wanted = solved_sectors(database);
    if (wanted.empty()) {
        throw DatabaseError(Fault::not_solved, database.folder(), "no sector is solved yet",
                            {Remedy::Action::finish, database.folder()});
    }
    // The endgames first, then back through the placing phase.
    std::ranges::sort(wanted, {}, [](Sector sector) {
        return std::pair(sector.hand_mover + sector.hand_opponent, sector);
    });
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    return wanted;
}

std::int64_t move_number(const Move& move) {
    constexpr std::int64_t points = 26;
    static_assert(max_points <= points, "users' files hold these numbers");
    const int origin = move.from ? 1 + number(*move.from) : 0;
    std::int64_t taken = 0;
    if (move.captures.size() == 1) taken = 1 + number(*move.captures.begin());
    if (move.captures.size() > 1) taken = 1 + points + move.victims().bits();
    return number(move.to) + points * (origin + (points + 1) * taken);
}

void sample(const Database& database, const SampleOptions& options, const Take& take) {
    if ((options.with_moves || options.distinct) && options.count > max_held_rows) {
        throw InputError(fmt::format("a sample with {} has at most {} positions",
                                     options.with_moves ? "moves" : "no repeats", max_held_rows));
    }
    Sampler sampler{database, options};
    if (!options.with_moves) return sampler.run(take);
    std::vector<Position> positions;
    sampler.run([&](const SampleRow& row) { positions.push_back(row.position); });
    add_moves(database, positions, take);
}

}  // namespace moulin
