#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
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
    /// Where the moves of one kind lead, without a capture and with one.
    struct Landing {
        Sector sector;
        std::array<Table*, 2> tables{};
    };

    [[nodiscard]] std::uint32_t code(Bits mover, Bits opponent) const;
    [[nodiscard]] Entry& entry(Node node) const;
    template <class Visit>
    void for_each_board(Table& table, Visit visit);
    Table& add_table(Sector sector);

    [[nodiscard]] Bits in_mills(Bits stones) const;
    [[nodiscard]] bool has_mill_at(int point, Bits stones) const;
    [[nodiscard]] Bits victims(Bits enemy) const;
    [[nodiscard]] bool slides(Sector sector) const;
    template <class Visit>
    void for_each_slide(Sector sector, Stones stones, Visit visit) const;

    Table& solved(Sector sector);
    Value exit_value(Landing& landing, Stones reached, bool captures);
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
};

}  // namespace moulin::test
