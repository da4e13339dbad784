#include "tests/support/agreement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "game/notation.hpp"
#include "indexing/symmetry.hpp"
#include "tests/support/oracle.hpp"

namespace moulin::test {
namespace {

/// Tells whether a set of points is the least of its images, and remembers the answer.
class LeastSets {
public:
    explicit LeastSets(const Board& board)
        : symmetries_(fold(board).symmetries), known_(1U << board.size()) {}

    bool contains(PointSet points) {
        std::int8_t& known = known_[points.bits()];
        const auto lowers = [&](const Symmetry& symmetry) {
            return image(symmetry, points).bits() < points.bits();
        };
        if (known == 0)
            known = std::any_of(symmetries_.begin(), symmetries_.end(), lowers) ? -1 : 1;
        return known > 0;
    }

private:
    std::vector<Symmetry> symmetries_;
    std::vector<std::int8_t> known_;
};

std::string text(Value value) {
    return fmt::format("{} in {}", to_string(value.outcome), value.distance);
}

std::size_t slot(Value value) {
    return 3 * value.distance + static_cast<int>(value.outcome) + 1;
}

}  // namespace

Agreement compare_with_oracle(const Database& database, std::optional<int> endgame_stones) {
    constexpr std::size_t max_faults = 5;
    constexpr std::uint64_t stride = 61;          // Of the boards in other orientations.
    constexpr std::uint64_t all_banned = 20'000;  // After so many with a ban, it strides too.
    const Rules& rules = database.rules();
    Oracle oracle(rules);
    LeastSets least(rules.board);
    Agreement result;
    for (const Sector sector : database.graph().sectors()) {
        if (!result.faults.empty()) break;
        if (!database.is_solved(sector)) {
            const bool is_endgame = sector.hand_mover == 0 && sector.hand_opponent == 0;
            if (!endgame_stones ||
                (is_endgame && sector.mover + sector.opponent <= *endgame_stones)) {
                result.faults.push_back(to_string(sector) + " is missing");
            }
            continue;
        }
        std::vector<std::uint64_t> boards;
        oracle.for_each(sector, [&](const Position& position, Value expected) {
            result.longest = std::max(result.longest, expected.distance);
            if (!database.has_distances()) expected.distance = 0;
            if (boards.size() <= slot(expected)) boards.resize(slot(expected) + 1);
            ++boards[slot(expected)];
            if (++result.boards % stride != 0 && !least.contains(position.mover.stones)) return;
            const Value found = database.lookup(position);
            if (found == expected || result.faults.size() == max_faults) return;
            result.faults.push_back(fmt::format("{}: {}, not {}", to_string(rules.board, position),
                                                text(found), text(expected)));
        });
        std::vector<std::uint64_t> listed(boards.size());
        for (const ValueCount& count : database.summary(sector).counts) {
            listed.resize(std::max(listed.size(), slot(count.value) + 1));
            listed[slot(count.value)] = count.boards;
        }
        if (listed != boards) result.faults.push_back(to_string(sector) + ": the counts differ");
    }
    oracle.for_each_banned([&](const Position& position, Value expected) {
        if (!database.has_distances()) expected.distance = 0;
        if (++result.banned > all_banned && result.banned % stride != 0) return;
        const Value found = database.lookup(position);
        if (found == expected || result.faults.size() >= max_faults) return;
        result.faults.push_back(fmt::format("{}: {}, not {}", to_string(rules.board, position),
                                            text(found), text(expected)));
    });
    return result;
}

Contents contents_of(const std::filesystem::path& folder) {
    Contents contents;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        std::ostringstream bytes;
        bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
        contents[entry.path().filename()] = bytes.str();
    }
    return contents;
}

}  // namespace moulin::test
