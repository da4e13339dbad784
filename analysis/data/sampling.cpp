#include "analysis/data/sampling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "analysis/data/sector_lottery.hpp"
#include "analysis/symmetries.hpp"
#include "game/options/rule_table.hpp"
#include "game/words.hpp"
#include "indexing/symmetry.hpp"

namespace moulin {
namespace {

constexpr std::uint64_t max_batch = 1 << 18;
/// Boards drawn for each one that is kept. A probe takes microseconds, so past this a sample would
/// take seconds a row.
constexpr std::uint64_t max_rarity = 1'000'000;

struct Population {
    detail::SectorLottery lottery;
    std::uint64_t rarity = 1;   ///< How many draws it takes to find a match, rounded up.
    std::uint64_t classes = 0;  ///< Of the matches.
    std::uint64_t sectors = 0;  ///< Those that have a match.
};

/// Boards of other values are drawn too and thrown away, and the weights allow for that.
Population population(const Database& database, const SampleOptions& options) {
    constexpr std::uint64_t precision = 1024;
    Population found;
    std::uint64_t matching_weight = 0;
    for (const Sector sector : select_sectors(database, options.sectors)) {
        const SectorSummary summary = database.summary(sector);
        std::uint64_t boards = 0;
        for (const ValueCount& count : summary.counts) boards += count.boards;
        const std::uint64_t matches = options.outcome ? summary.boards(*options.outcome) : boards;
        if (matches == 0) continue;
        found.lottery.add(sector, options.balance_sectors ? precision * boards / matches : boards);
        found.classes += options.outcome ? summary.classes(*options.outcome) : summary.classes();
        ++found.sectors;
        matching_weight += options.balance_sectors ? precision : matches;
    }
    if (matching_weight == 0) throw InputError("no position in these sectors has that value");
    found.rarity = (found.lottery.total() + matching_weight - 1) / matching_weight;
    if (found.rarity > max_rarity) {
        throw InputError(fmt::format(
            "such positions are too rare to sample: one board in {}; name other sectors",
            found.rarity));
    }
    return found;
}

using Take = std::function<void(const Position&, const Evaluation&)>;

/// Takes those of the positions on offer that the options allow, until it has enough.
class Sampler {
public:
    Sampler(const Database& database, const SampleOptions& options, const Take& take)
        : database_(database), options_(options), take_(take) {
        if (options.distinct) symmetries_.emplace(database.rules().board);
    }

    [[nodiscard]] std::uint64_t taken() const { return taken_; }
    [[nodiscard]] std::uint64_t wanted() const { return options_.count - taken_; }
    /// How many have been passed over since the last that was taken.
    [[nodiscard]] std::uint64_t misses() const { return misses_; }

    void offer(const std::vector<Position>& positions) {
        const std::vector<Evaluation> evaluations = evaluate(database_, positions);
        for (std::size_t i = 0; i < positions.size() && wanted() > 0; ++i) {
            ++misses_;
            if (!accepts(positions[i], evaluations[i].outcome)) continue;
            take_(positions[i], evaluations[i]);
            ++taken_;
            misses_ = 0;
        }
    }

private:
    bool accepts(const Position& position, Outcome outcome) {
        return outcome == options_.outcome.value_or(outcome) &&
               !ending_on_board(database_.rules(), position) &&
               (!symmetries_ || seen_.insert(symmetries_->class_of(position)).second);
    }

    const Database& database_;
    const SampleOptions& options_;
    const Take& take_;
    std::optional<Symmetries> symmetries_;
    PositionClasses seen_;
    std::uint64_t taken_ = 0;
    std::uint64_t misses_ = 0;
};

InputError too_few(std::string_view cause, std::uint64_t count) {
    if (count == 0) return InputError{fmt::format("{} no such position", cause)};
    return InputError{
        fmt::format("{} only {}; ask for no more", cause,
                    counted(static_cast<std::int64_t>(count), "such position", "such positions"))};
}

void sample_boards(const Database& database, const SampleOptions& options, Sampler& sampler) {
    const auto [lottery, rarity, classes, sectors] = population(database, options);
    if (options.distinct && options.count > classes) throw too_few("the sectors hold", classes);
    Random random(options.seed);
    while (sampler.wanted() > 0) {
        // The last classes are hard to hit, the more so if they have few boards.
        const std::uint64_t draws_for_new =
            options.distinct ? max_symmetries * classes / (classes - sampler.taken()) *
                                   (options.balance_sectors ? sectors : 1)
                             : 1;
        // The summaries count finished games too, so every match that they promise may be one.
        if (sampler.misses() > 10'000 + 50 * rarity * draws_for_new) {
            if (options.distinct) throw too_few("the sectors hold", sampler.taken());
            throw InputError("all or nearly all such positions are finished games");
        }
        const std::uint64_t batch = std::min(sampler.wanted(), max_batch) * rarity;
        sampler.offer(lottery.draw(database.rules().board,
                                   std::min(batch + sampler.misses(), max_batch), random));
    }
}

void sample_games(const Database& database, const SampleOptions& options, Sampler& sampler) {
    constexpr int max_barren_games = 1000;
    // Neighbours in a game are much alike, so few are taken from each.
    constexpr std::uint64_t plies_per_position = 4;
    if (options.balance_sectors) {
        throw InputError("positions from play cannot be balanced by sector; name the sectors");
    }
    const std::vector<Sector> selected = select_sectors(database, options.sectors);
    for (const Sector sector : selected) static_cast<void>(database.summary(sector));
    const std::set<Sector> sectors(selected.begin(), selected.end());
    Random random(options.seed);
    for (int barren = 0; sampler.wanted() > 0;) {
        std::vector<Position> positions =
            diagrams_of(database.rules().board, options.games().positions());
        std::erase_if(positions, [&](const Position& position) {
            return random.below(plies_per_position) > 0 || !sectors.contains(sector_of(position));
        });
        const std::uint64_t before = sampler.taken();
        sampler.offer(positions);
        barren = sampler.taken() > before ? 0 : barren + 1;
        if (barren == max_barren_games) throw too_few("the games reach", sampler.taken());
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

void require_sector(const Database& database, Sector sector) {
    if (database.graph().contains(sector)) return;
    throw InputError(fmt::format("the sector {} cannot arise with {}", to_string(sector),
                                 find_rule("stones")->phrase(database.rules())));
}

std::vector<Sector> select_sectors(const Database& database, std::vector<Sector> wanted) {
    for (const Sector sector : wanted) require_sector(database, sector);
    if (wanted.empty()) {
        wanted = database.graph().sectors();
        std::erase_if(wanted, [&](Sector sector) { return !database.is_solved(sector); });
    }
    if (wanted.empty()) {
        throw DatabaseError(Fault::not_solved, database.folder(), "no sector is solved yet",
                            {Remedy::Action::finish, database.folder()});
    }
    // The endgames first, then back through the placing phase.
    const auto order = [](Sector sector) {
        return std::pair(sector.hand_mover + sector.hand_opponent, sector);
    };
    std::sort(wanted.begin(), wanted.end(),
              [&](Sector a, Sector b) { return order(a) < order(b); });
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    return wanted;
}

void sample(const Database& database, const SampleOptions& options, const Take& take) {
    if (options.distinct && options.count > SampleOptions::max_distinct) {
        throw InputError(fmt::format("a sample with no repeats has at most {} positions",
                                     SampleOptions::max_distinct));
    }
    Sampler sampler(database, options, take);
    (options.games ? sample_games : sample_boards)(database, options, sampler);
}

}  // namespace moulin
