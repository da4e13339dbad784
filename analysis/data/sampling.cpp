#include "analysis/data/sampling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <numeric>
#include <set>

#include "analysis/data/impossible_boards.hpp"
#include "analysis/data/weighted_sectors.hpp"
#include "analysis/symmetries.hpp"
#include "game/options/rule_table.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

constexpr std::uint64_t max_batch = 1 << 18;
/// Boards drawn for each one that is kept. A probe takes microseconds, so past this a sample would
/// take seconds a row.
constexpr std::uint64_t max_rarity = 1'000'000;

using Take = std::function<void(const Position&, const Evaluation&)>;

/// Tells the positions that the options allow.
class SampleFilter {
public:
    SampleFilter(const Rules& rules, const SampleOptions& options)
        : rules_(rules), outcome_(options.outcome) {
        if (options.distinct) symmetries_.emplace(rules.board);
    }

    /// With no repeats, it accepts a symmetry class once.
    bool accepts(const Position& position, Outcome outcome) {
        return outcome == outcome_.value_or(outcome) && !ending_on_board(rules_, position) &&
               (!symmetries_ || seen_.insert(symmetries_->class_of(position)).second);
    }

private:
    const Rules& rules_;
    std::optional<Outcome> outcome_;
    std::optional<Symmetries> symmetries_;
    PositionClasses seen_;
};

/// Draws the boards of some sectors, each as often as any other, and keeps those that the options
/// allow. Which these are depends on the seed alone, and not on how many are asked for at a time.
class BoardStream {
public:
    BoardStream(const Database& database, const SampleOptions& options, std::uint64_t seed)
        : database_(&database), options_(&options), random_(seed) {}

    /// False if the sector has no board of the value that is wanted.
    bool add(Sector sector) {
        const SectorSummary summary = database_->summary(sector);
        const std::optional<Outcome> outcome = options_->outcome;
        std::uint64_t boards = 0;
        for (const ValueCount& count : summary.counts) boards += count.boards;
        const std::uint64_t matches = outcome ? summary.boards(*outcome) : boards;
        if (matches == 0) return false;
        lottery_.add(sector, boards);
        matches_ += matches;
        classes_ += outcome ? summary.classes(*outcome) : summary.classes();
        return true;
    }

    /// How many boards there are for each one of that value, rounded up.
    [[nodiscard]] std::uint64_t rarity() const { return (lottery_.total() - 1) / matches_ + 1; }
    [[nodiscard]] std::uint64_t classes() const { return classes_; }

    /// Makes so many boards ready, unless it runs out. They are looked up together, for speed.
    void prepare(std::uint64_t count, SampleFilter& filter) {
        while (ready_.size() < count && !gives_up(draws_, last_hit_)) {
            const std::uint64_t wanted = (count - ready_.size()) * rarity() + misses_;
            std::vector<Position> boards;
            std::vector<std::uint64_t> numbers;
            while (boards.size() < std::min(wanted, max_batch) &&
                   !gives_up(draws_, numbers.empty() ? last_hit_ : numbers.back())) {
                const Position board = lottery_.draw(database_->rules().board, random_);
                ++draws_;
                if (!options_->all_boards && is_proved_impossible(database_->graph(), board)) {
                    continue;
                }
                boards.push_back(board);
                numbers.push_back(draws_);
            }
            const std::vector<Evaluation> values = options_->needs_values || options_->outcome
                                                       ? evaluate(*database_, boards)
                                                       : std::vector<Evaluation>(boards.size());
            for (std::size_t i = 0; i < boards.size() && !gives_up(numbers[i], last_hit_); ++i) {
                ++misses_;
                if (!filter.accepts(boards[i], values[i].outcome)) continue;
                misses_ = 0;
                ready_.emplace_back(boards[i], values[i]);
                last_hit_ = numbers[i];
                ++hits_;
            }
        }
    }

    /// False if no board is ready.
    bool hand_one_to(const Take& take) {
        if (ready_.empty()) return false;
        take(ready_.front().first, ready_.front().second);
        ready_.pop_front();
        return true;
    }

    [[nodiscard]] bool has_run_out() const { return ready_.empty() && gives_up(draws_, last_hit_); }

private:
    /// Whether the draws since the one numbered `since` are so many that no hit is left to expect.
    /// The summaries cannot tell, for they count finished games and impossible boards too.
    [[nodiscard]] bool gives_up(std::uint64_t draws, std::uint64_t since) const {
        constexpr std::uint64_t least = 20'000;
        constexpr std::uint64_t margin = 30;
        if (options_->distinct && hits_ == classes_) return true;
        if (draws - since <= least) return false;
        // With no repeats, the last class may have just one of all the boards.
        const std::uint64_t usual = options_->distinct
                                        ? std::min(lottery_.total(), 2 * last_hit_)
                                        : last_hit_ / std::max<std::uint64_t>(hits_, 1);
        return draws - since > least + margin * std::max(usual, 3 * rarity());
    }

    const Database* database_;
    const SampleOptions* options_;
    Random random_;
    detail::WeightedSectors lottery_;
    std::uint64_t matches_ = 0;
    std::uint64_t classes_ = 0;
    std::uint64_t draws_ = 0;
    std::uint64_t hits_ = 0;
    std::uint64_t last_hit_ = 0;  // The number of that draw.
    std::uint64_t misses_ = 0;    // The boards that were looked up in vain since.
    std::deque<std::pair<Position, Evaluation>> ready_;
};

/// One for all the sectors, or one for each if they are to be balanced.
std::vector<BoardStream> board_streams(const Database& database, const SampleOptions& options,
                                       Random& random) {
    std::vector<BoardStream> streams;
    for (const Sector sector : select_sectors(database, options.sectors)) {
        if (!options.balance_sectors && !streams.empty()) {
            streams.back().add(sector);
            continue;
        }
        BoardStream stream(database, options,
                           options.balance_sectors ? random.next() : options.seed);
        if (stream.add(sector)) streams.push_back(std::move(stream));
    }
    if (streams.empty()) throw InputError("no position in these sectors has that value");
    return streams;
}

InputError too_few(std::string_view cause, std::uint64_t count) {
    if (count == 0) return InputError{fmt::format("{} no such position", cause)};
    return InputError{
        fmt::format("{} only {}; ask for no more", cause,
                    counted(static_cast<std::int64_t>(count), "such position", "such positions"))};
}

void sample_boards(const Database& database, const SampleOptions& options, const Take& take) {
    Random random(options.seed);
    std::vector<BoardStream> streams = board_streams(database, options, random);
    std::uint64_t classes = 0;
    std::uint64_t rarities = 0;
    for (const BoardStream& stream : streams) {
        classes += stream.classes();
        rarities += stream.rarity();
    }
    if (const std::uint64_t rarity = rarities / streams.size(); rarity > max_rarity) {
        throw InputError(fmt::format(
            "such positions are too rare to sample: one board in {}; name other sectors", rarity));
    }
    if (options.distinct && options.count > classes) throw too_few("the sectors hold", classes);

    SampleFilter filter(database.rules(), options);
    for (std::uint64_t taken = 0; taken < options.count;) {
        if (std::ranges::all_of(streams, &BoardStream::has_run_out)) {
            if (taken > 0 && options.distinct) throw too_few("the sectors hold", taken);
            throw InputError(fmt::format(
                "all or nearly all such positions are finished games{}",
                options.all_boards ? "" : ", or cannot arise in play; add --all-boards for those"));
        }
        // Each row has its stream before any board is drawn, so rejected boards upset no balance.
        std::vector<std::size_t> turns(std::min(options.count - taken, max_batch));
        std::vector<std::uint64_t> counts(streams.size());
        for (std::size_t& turn : turns) ++counts[turn = random.below(streams.size())];
        for (std::size_t i = 0; i < streams.size(); ++i) streams[i].prepare(counts[i], filter);
        for (const std::size_t turn : turns) taken += streams[turn].hand_one_to(take) ? 1 : 0;
    }
}

void sample_games(const Database& database, const SampleOptions& options, const Take& take) {
    constexpr int max_barren_games = 1000;
    // Neighbours in a game are much alike, so few are taken from each.
    constexpr std::uint64_t plies_per_position = 4;
    if (options.balance_sectors) {
        throw InputError("positions from play cannot be balanced by sector; name the sectors");
    }
    if (options.all_boards) {
        throw InputError("every position from play can arise; ask for those or for all boards");
    }
    const std::vector<Sector> selected = select_sectors(database, options.sectors);
    for (const Sector sector : selected) static_cast<void>(database.summary(sector));
    const std::set<Sector> sectors(selected.begin(), selected.end());
    Random random(options.seed);
    SampleFilter filter(database.rules(), options);
    std::uint64_t taken = 0;
    for (int barren = 0; taken < options.count;) {
        std::vector<Position> positions =
            diagrams_of(database.rules().board, options.games().positions());
        std::erase_if(positions, [&](const Position& position) {
            return random.below(plies_per_position) > 0 || !sectors.contains(sector_of(position));
        });
        const std::vector<Evaluation> values = evaluate(database, positions);
        ++barren;
        for (std::size_t i = 0; i < positions.size() && taken < options.count; ++i) {
            if (!filter.accepts(positions[i], values[i].outcome)) continue;
            take(positions[i], values[i]);
            ++taken;
            barren = 0;
        }
        if (barren == max_barren_games) throw too_few("the games reach", taken);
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

void SampleOptions::require_room(std::string_view feature) const {
    constexpr std::uint64_t most = 20'000'000;
    if (count <= most) return;
    throw InputError(fmt::format("a sample with {} has at most {} positions", feature, most));
}

void sample(const Database& database, const SampleOptions& options, const Take& take) {
    if (options.distinct) options.require_room("no repeats");
    (options.games ? sample_games : sample_boards)(database, options, take);
}

}  // namespace moulin
