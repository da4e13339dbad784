#pragma once

#include "analysis/lookahead.hpp"
#include "analysis/random.hpp"
#include "analysis/statistics.hpp"

namespace moulin {

/// The default limit, in bytes, on the memory for exporting or searching a whole sector.
inline constexpr std::uint64_t default_sector_memory = std::uint64_t{1} << 30;

/// Throws InputError if the game has no such sector.
void require_sector(const Database& database, Sector sector);

[[nodiscard]] std::vector<Sector> solved_sectors(const Database& database);

/// The sectors asked for, in order and each once, or all that are solved if none is. Throws
/// InputError for one that the game does not have, and DatabaseError if none is solved.
[[nodiscard]] std::vector<Sector> select_sectors(const Database& database,
                                                 std::vector<Sector> wanted = {});

/// Any board of the sector, each as likely as any other, with White to move.
[[nodiscard]] Position random_position(const Board& board, Sector sector, Random& random);

/// Draws a sector by weight, then one of its boards.
class WeightedSectors {
public:
    void add(Sector sector, std::uint64_t weight) { by_end_.emplace(total_ += weight, sector); }
    [[nodiscard]] std::uint64_t total() const { return total_; }

    /// The total must be positive.
    [[nodiscard]] Position draw(const Board& board, Random& random) const {
        return random_position(board, by_end_.upper_bound(random.below(total_))->second, random);
    }

private:
    std::uint64_t total_ = 0;
    std::map<std::uint64_t, Sector> by_end_;  ///< By the running sum of the weights.
};

/// Gives another whole game from the start at each call. play/self_play.hpp makes one.
using GameSource = std::function<Game()>;

/// The positions that have no ban in force, so that a diagram shows them in full. Their counts of
/// quiet plies are reset.
[[nodiscard]] std::vector<Position> diagrams_of(const Board& board,
                                                std::span<const Position> positions);

struct SampleOptions {
    std::uint64_t count = 100;
    std::uint64_t seed = 0;
    std::vector<Sector> sectors;     ///< None means all that are solved.
    std::optional<Outcome> outcome;  ///< Only positions of this value.
    bool balance_sectors = false;    ///< Each sector equally often, instead of each board.
    bool distinct = false;           ///< No symmetry class twice.
    bool all_boards = false;         ///< Also those that `is_proved_impossible`.
    /// If set, positions come from these games instead of the sectors' boards. They keep their
    /// colours and lose their quiet plies, and those with a ban are left out.
    GameSource games{};
    bool with_moves = false;
};

/// The move's number in docs/data.md, which is the same on every board and under all rules.
[[nodiscard]] std::int64_t move_number(const Move& move);

struct SampleRow {
    Position position;
    Evaluation evaluation;
    std::span<const detail::Prospect> moves{};  ///< On request, in the order of their numbers.
    std::size_t most_moves = 0;                 ///< Of any row of the sample.
};

/// Draws unfinished positions, and hands each to `take`. A larger count extends the same sequence.
/// Throws InputError if there are too few such positions, or they are too rare to find.
void sample(const Database& database, const SampleOptions& options,
            const std::function<void(const SampleRow&)>& take);

}  // namespace moulin
