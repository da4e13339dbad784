#include "analysis/sampling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "analysis/sector_lottery.hpp"
#include "game/options/rule_table.hpp"

namespace moulin {
namespace {

constexpr std::uint64_t max_batch = 1 << 18;
/// Boards drawn for each one that is kept. A probe takes microseconds, so past this a sample would
/// take seconds a row.
constexpr std::uint64_t max_rarity = 1'000'000;

struct Population {
    detail::SectorLottery lottery;
    std::uint64_t rarity = 1;  ///< How many draws it takes to find a match, rounded up.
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

std::vector<Sector> select_sectors(const Database& database, std::vector<Sector> wanted) {
    for (const Sector sector : wanted) {
        if (database.graph().contains(sector)) continue;
        throw InputError(fmt::format("the sector {} cannot arise with {}", to_string(sector),
                                     find_rule("stones")->phrase(database.rules())));
    }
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

void sample(const Database& database, const SampleOptions& options,
            const std::function<void(const Position&, const Evaluation&)>& take) {
    const auto [lottery, rarity] = population(database, options);
    // The summaries count finished games too, so every match that they promise may be one.
    const std::uint64_t patience = 10'000 + 50 * rarity;
    Random random(options.seed);
    std::uint64_t wanted = options.count;
    std::uint64_t misses = 0;
    while (wanted > 0) {
        const std::uint64_t batch = std::min(std::min(wanted, max_batch) * rarity, max_batch);
        const std::vector<Position> positions = lottery.draw(database.rules().board, batch, random);
        const std::vector<Evaluation> evaluations = evaluate(database, positions);
        for (std::size_t i = 0; i < batch && wanted > 0; ++i) {
            const Outcome outcome = evaluations[i].outcome;
            if (outcome == options.outcome.value_or(outcome) &&
                !ending_on_board(database.rules(), positions[i])) {
                take(positions[i], evaluations[i]);
                --wanted;
                misses = 0;
            } else if (++misses > patience) {
                throw InputError("all or nearly all such positions are finished games");
            }
        }
    }
}

}  // namespace moulin
