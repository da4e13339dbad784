#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "game/moves.hpp"
#include "solver/sweep/load_table.hpp"

namespace moulin {

/// Finds the best moves of a sector, one kind of move after another, so that only one table of
/// successors is in memory at a time. It knows nothing of bans.
///
/// `landing`, throughout, is the sector that a move leads to before any stone is taken.
template <CellType Cell>
struct BestMoves {
    const SectorStore& store;
    SweepContext& context;
    RankGroup& group;
    Sector sector;
    Unit unit = Unit::plies;
    /// Turns the value of a move into one that a cell can hold.
    ValueMap round = std::identity();
    /// Supplies a sector that moves lead to, with each value converted; by default from its file.
    std::function<Table<Cell>(Sector, const ValueMap& convert)> successors{};

    /// For each position the best move so far, and zero if there is none. A member of a group fills
    /// only its own slabs. No table until some kind of move has been added.
    std::optional<Table<Cell>> best{};
    /// The successors of the placements that take nothing, until another table is needed. If the
    /// next sector has one more stone of the opponent, its captures lead there too.
    std::optional<Table<Cell>> last_landing{};

    void add_placements() {
        if (!store.graph().places(sector)) return;
        add_mills(MoveKind::place, after_placing(sector));
        last_landing = after_exit(after_placing(sector));
        add_moves(last_landing, MoveKind::place, quiet_moves);
    }
    /// These two add flights too.
    void add_slides_into_mills() {
        if (store.graph().slides(sector))
            add_mills(context.geometry.move_kind(sector), mirror(sector));
    }
    void add_quiet_slides() {
        if (!store.graph().slides(sector)) return;
        last_landing.reset();
        add_moves(after(slide, mirror(sector)), context.geometry.move_kind(sector), quiet_moves);
    }

    /// Hands over `best`, once every kind of move that matters has been added.
    [[nodiscard]] Table<Cell> take_result() {
        if (!best) {
            const bool drawn = store.rules().full_board == FullBoard::draw &&
                               sector.mover + sector.opponent == store.rules().board.size();
            best = context.new_table<Cell>(sector);
            std::ranges::fill(best->cells(), drawn ? Cells<Cell>::draw : Cells<Cell>::loss(0));
        }
        best->unit = unit;
        return std::move(*best);
    }

    /// A sector, with each position's value for the side that gets there by placing or capturing.
    [[nodiscard]] Table<Cell> after_exit(Sector next) {
        if (auto kept = std::exchange(last_landing, {}); kept && kept->sector() == next) {
            return std::move(*kept);
        }
        return after(placement, next);
    }

private:
    // `value_of_move` asks only whether a move is quiet, so any points will do.
    static constexpr Move placement{std::nullopt, Point{}};
    static constexpr Move slide{Point{}, Point{}};

    Table<Cell> after(Move move, Sector next) {
        const auto convert = [&](Value reached) {
            const Value value = value_of_move(store.rules(), counts_of(sector), move, reached);
            return from_plies(unit, round(value));
        };
        if (successors) return successors(next, convert);
        return load_table<Cell>(store, context, group, next, convert);
    }

    /// Adds the moves that close a mill, with a sweep for each number of victims.
    void add_mills(MoveKind kind, Sector landing) {
        const Rules& rules = store.rules();
        if (landing.opponent < 3) return;
        const int most =
            rules.first_mill_wins ? 1 : store.graph().most_victims(sector, kind == MoveKind::place);
        for (int victims = 1; victims <= most; ++victims) {
            Sector rest = landing;
            rest.mover -= victims;
            const bool ends = rules.first_mill_wins ||
                              (is_lost(rest) && rules.mill_capture != MillCapture::never);
            std::optional<Table<Cell>> replies;
            if (!ends) replies = best_victims(landing, victims);
            add_moves(replies, kind, {victims, victims < most ? victims : MillRange::any});
        }
    }

    /// For each board on which mills have just closed, the value of taking the best `count` stones;
    /// zero where there is none to take, and anything on the other boards. With a sweep of its own
    /// for each victim, a position costs the sum of its moves and its victims, not their product.
    Table<Cell> best_victims(Sector landing, int count) {
        const Sector rest = after_capture(landing);
        std::optional<Table<Cell>> captured;
        if (!is_lost(rest))
            captured = count == 1 ? after_exit(rest) : later_victims(rest, count - 1);
        last_landing.reset();
        Table<Cell> victims = context.new_table<Cell>(landing);
        context.sweep_own_slabs(group, victims, [&](Sweeper<Cell>& sweeper, int slab) {
            if (!context.geometry.opponent_may_have_mill(landing, slab)) return;
            if (captured) {
                sweeper.fetch_own(*captured, slab);
            } else {
                sweeper.fetch_constant(slab, Cells<Cell>::win(1));
            }
            sweeper.take_victim(victims, [&](std::uint32_t offset, std::span<const Cell> found) {
                std::ranges::copy(found, &victims.slab(slab)[offset]);
            });
        });
        group.all_gather(victims);
        return victims;
    }

    /// The same after a first capture: where nothing more can be taken, the turn ends.
    Table<Cell> later_victims(Sector rest, int count) {
        Table<Cell> victims = best_victims(rest, count);
        if (store.rules().mill_capture != MillCapture::never) return victims;
        const Table<Cell> ended = after_exit(rest);
        context.threads.for_each_slab(victims.index(), [&](int slab, int /*thread*/) {
            std::ranges::transform(victims.slab(slab), ended.slab(slab), victims.slab(slab).begin(),
                                   [](Cell more, Cell none) { return more == 0 ? none : more; });
        });
        return victims;
    }

    /// Raises each position's cell to that of its best such move. With no `replies`, they all win.
    void add_moves(const std::optional<Table<Cell>>& replies, MoveKind kind, MillRange mills) {
        const auto better = [](Cell a, Cell b) { return std::max(a, b); };
        const bool fresh = !best;
        if (fresh) best = context.new_table<Cell>(sector);
        context.sweep_own_slabs(group, *best, [&](Sweeper<Cell>& sweeper, int slab) {
            if (replies) {
                sweeper.fetch_replies(*replies, slab);
            } else {
                sweeper.fetch_constant(slab, Cells<Cell>::win(1));
            }
            const auto raise = [&](std::uint32_t at, std::span<const Cell> found) {
                Cell* const cells = &best->slab(slab)[at];
                if (fresh) {
                    std::ranges::copy(found, cells);
                } else {
                    std::transform(found.begin(), found.end(), cells, cells, better);
                }
            };
            sweeper.take_best(*best, kind, mills, raise);
        });
    }
};

/// A faster `add_placements`, for the first moves that are added. It uses the context's `landing`.
void add_narrow_placements(BestMoves<Byte>& moves);

}  // namespace moulin
