#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "game/position.hpp"
#include "game/rules.hpp"
#include "game/value.hpp"
#include "indexing/sector.hpp"

namespace moulin::test {

/// The textbook solver: every board on its own, with a count of the moves that are left to try.
///
/// It uses no symmetry, and has its own index and its own moves. Of the code under test it takes
/// only plain data, such as the lines of the board.
class Oracle {
public:
    explicit Oracle(Rules rules);

    /// Calls visit(position, value) for every board of the sector, which is solved if need be.
    void for_each(Sector sector, const std::function<void(const Position&, Value)>& visit);
    /// The same for every position with a ban that the solved sectors lead to.
    void for_each_banned(const std::function<void(const Position&, Value)>& visit) const;

private:
    using Bits = std::uint32_t;
    struct Stones {
        Bits mover;
        Bits opponent;
    };
    struct Entry {
        Outcome outcome = Outcome::draw;
        std::uint8_t untried = 0;  ///< Moves not known to lose; zero once the value is final.
        std::uint16_t distance = 0;
    };
    struct Table {
        Sector sector;
        std::vector<std::uint32_t> starts;  ///< By the code of the upper half of the board.
        std::vector<Entry> entries;
    };
    struct Node {
        Table* table;
        Stones stones;
    };
    /// Where the moves of one kind lead, by the number of their victims.
    struct Landing {
        Sector sector;
        std::array<Table*, max_stones> tables{};
    };
    /// The move that each side may not make if it closes a mill: from, then to. -1 for none.
    struct Bans {
        std::pair<int, int> mover{-1, -1};
        std::pair<int, int> opponent{-1, -1};
        friend auto operator<=>(const Bans&, const Bans&) = default;
    };
    using BannedState = std::tuple<Sector, Bits, Bits, Bans>;

    [[nodiscard]] std::uint32_t code(Bits mover, Bits opponent) const;
    [[nodiscard]] Entry& entry(Node node) const;
    template <class Visit>
    void for_each_board(Table& table, Visit visit);
    Table& add_table(Sector sector);

    [[nodiscard]] Bits in_mills(Bits stones) const;
    [[nodiscard]] int mills_at(int point, Bits stones) const;
    [[nodiscard]] Bits victims(Bits enemy) const;
    [[nodiscard]] bool slides(Sector sector) const;
    [[nodiscard]] std::optional<int> limit(Sector sector) const;
    template <class Visit>
    void for_each_slide(Sector sector, Stones stones, Visit visit) const;

    Table& solved(Sector sector);
    Value reply_to(Landing& landing, Stones reached, int taken, Bans bans);
    Value best_capture(Landing& landing, Stones reached, int taken, int earned, Bans bans);
    std::optional<Value> exit_value(Landing& landing, Stones stones, int from, int to, Bans bans);
    Value banned_value(Sector sector, Stones stones, Bans bans);
    std::optional<Value> open(Node node, Landing& placing, Landing& sliding);
    void solve_together(const std::vector<Table*>& tables);

    Rules rules_;
    int half_;  // The points in the lower half of the board.
    Bits points_;
    std::vector<Bits> mills_;
    std::array<Bits, max_points> neighbours_{};
    std::array<std::vector<Bits>, max_points> mills_at_;

    std::vector<std::uint32_t> ternary_;                         // By a set of points of a half.
    std::map<std::pair<int, int>, std::vector<Stones>> halves_;  // By their numbers of stones.
    std::vector<std::uint32_t> ranks_;                           // By code, in those lists.
    std::map<Sector, Table> tables_;
    std::map<BannedState, Value> banned_;
};

}  // namespace moulin::test
