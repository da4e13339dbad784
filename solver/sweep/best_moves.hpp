#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "game/moves.hpp"
#include "solver/sweep/sweep_context.hpp"
#include "solver/tables/table_files.hpp"

namespace moulin {

/// Supplies the whole table of a sector that moves lead to, with each value converted.
template <CellType Cell>
using Successors = std::function<Table<Cell>(Sector, const ValueMap& convert)>;

/// Finds the best moves of a sector, one kind of move after another, so that only one table of
/// successors is in memory at a time. It knows nothing of bans.
///
/// `landing`, throughout, is the sector that a move leads to before any stone is taken.
template <CellType Cell>
class BestMoves {
public:
    /// `to_unit` turns the value of a move into the one that the tables are to hold.
    BestMoves(const SectorGraph& graph, SweepContext& context, RankGroup& group, Sector sector,
              Successors<Cell> successors, ValueMap to_unit)
        : graph_(graph),
          context_(context),
          group_(group),
          sector_(sector),
          successors_(std::move(successors)),
          to_unit_(std::move(to_unit)) {}

    void add_placements() {
        if (!graph_.places(sector_)) return;
        add_mills(MoveKind::place, after_placing(sector_));
        last_landing = after(placement, after_placing(sector_));
        add_quiet_moves(*last_landing, MoveKind::place);
    }
    /// These two add flights too.
    void add_slides_into_mills() {
        if (graph_.slides(sector_)) add_mills(context_.move_kind(sector_), mirror(sector_));
    }
    void add_quiet_slides() {
        if (!graph_.slides(sector_)) return;
        add_quiet_moves(after(slide, mirror(sector_)), context_.move_kind(sector_));
    }

    /// `best`, once every kind of move that matters has been added.
    [[nodiscard]] Table<Cell> result() && {
        if (!best) {  // Only a full board leaves no kind of move.
            const bool drawn = graph_.rules().full_board == FullBoard::draw;
            best = context_.new_table<Cell>(sector_);
            std::ranges::fill(best->cells(), drawn ? Cells<Cell>::draw : Cells<Cell>::loss(0));
        }
        return std::move(*best);
    }

    /// For each position the best move so far, and zero if there is none. A member of a group fills
    /// only its own slabs. No table until some kind of move has been added.
    std::optional<Table<Cell>> best;
    /// The successors of the placements that take nothing, until another table is needed. If the
    /// next sector has one more stone of the opponent, its captures lead there too.
    std::optional<Table<Cell>> last_landing;

private:
    using Sink = typename Sweeper<Cell>::Sink;

    // `value_of_move` asks only whether a move places or captures, so any points will do.
    static constexpr Move placement{std::nullopt, Point{}};
    static constexpr Move slide{Point{}, Point{}};
    static constexpr Move capture = slide.taking(Point{});

    void add_quiet_moves(const Table<Cell>& replies, MoveKind kind) {
        add_moves([&](Sweeper<Cell>& sweeper, int slab, const Sink& sink) {
            sweeper.fetch_replies(replies, slab);
            sweeper.take_best(*best, kind, MoveFilter::quiet, sink);
        });
    }

    /// Adds the moves that close a mill, with a sweep for each number of victims.
    void add_mills(MoveKind kind, Sector landing) {
        const Rules& rules = graph_.rules();
        if (landing.opponent < 3) return;
        const int most =
            rules.first_mill_wins ? 1 : graph_.most_victims(sector_, kind == MoveKind::place);
        for (int victims = 1; victims <= most; ++victims) {
            Sector rest = landing;
            rest.mover -= victims;
            const bool ends = rules.first_mill_wins ||
                              (is_lost(rest) && rules.mill_capture != MillCapture::never);
            std::optional<Table<Cell>> replies;
            if (!ends) replies = best_victims(landing, victims);
            const MillRange mills{victims, victims < most ? victims : MillRange::any};
            add_moves([&](Sweeper<Cell>& sweeper, int slab, const Sink& sink) {
                if (replies) {
                    sweeper.fetch_replies(*replies, slab);
                } else {
                    fetch_wins(sweeper, slab);
                }
                sweeper.take_best(*best, kind, mills, sink);
            });
        }
    }

    /// For each board on which mills have just closed, the value of taking the best `count` stones;
    /// zero where there is none to take, and anything on the other boards. With a sweep of its own
    /// for each victim, a position costs the sum of its moves and its victims, not their product.
    Table<Cell> best_victims(Sector landing, int count) {
        const Sector rest = after_capture(landing);
        std::optional<Table<Cell>> captured;
        if (!is_lost(rest)) {
            captured = count == 1 ? after(capture, rest) : later_victims(rest, count - 1);
        }
        last_landing.reset();
        Table<Cell> victims = context_.new_table<Cell>(landing);
        context_.sweep_all_slabs<Cell>(group_, victims, [&](Sweeper<Cell>& sweeper, int slab) {
            if (!context_.opponent_may_have_mill(landing, slab)) return;
            if (captured) {
                sweeper.fetch_own(*captured, slab);
            } else {
                fetch_wins(sweeper, slab);
            }
            sweeper.take_best(victims, MoveKind::remove, MoveFilter::victims,
                              merge_into(victims.slab(slab), replace));
        });
        return victims;
    }

    /// The same after a first capture: where nothing more can be taken, the turn ends.
    Table<Cell> later_victims(Sector rest, int count) {
        Table<Cell> victims = best_victims(rest, count);
        if (graph_.rules().mill_capture != MillCapture::never) return victims;
        const Table<Cell> ended = after(capture, rest);
        context_.threads.for_each_slab(victims.index(), [&](int slab, int /*thread*/) {
            std::ranges::transform(victims.slab(slab), ended.slab(slab), victims.slab(slab).begin(),
                                   [](Cell more, Cell none) { return more == 0 ? none : more; });
        });
        return victims;
    }

    /// A sector, with each position's value for the side that gets there by such a move.
    Table<Cell> after(Move move, Sector sector) {
        // A capture and a placement convert a value alike.
        if (auto kept = std::exchange(last_landing, {});
            kept && kept->sector() == sector && !is_quiet(move)) {
            return std::move(*kept);
        }
        return successors_(sector, [&](Value reached) {
            return to_unit_(value_of_move(graph_.rules(), counts_of(sector_), move, reached));
        });
    }

    /// Raises each position's cell to the result of sweep(sweeper, slab, sink).
    void add_moves(const std::function<void(Sweeper<Cell>&, int, const Sink&)>& sweep) {
        const bool fresh = !best;
        if (fresh) best = context_.new_table<Cell>(sector_);
        context_.sweep_own_slabs<Cell>(group_, *best, [&](Sweeper<Cell>& sweeper, int slab) {
            const std::span<Cell> cells = best->slab(slab);
            sweep(sweeper, slab, fresh ? merge_into(cells, replace) : merge_into(cells, better));
        });
    }

    static void fetch_wins(Sweeper<Cell>& sweeper, int slab) {
        sweeper.fetch_constant(slab, Cells<Cell>::win(1));
    }

    static constexpr auto replace = [](Cell found, Cell /*old*/) { return found; };
    static constexpr auto better = [](Cell found, Cell old) { return std::max(found, old); };

    /// A sink that sets each of a slab's cells to merge(found, old).
    template <class Merge>
    static Sink merge_into(std::span<Cell> slab, Merge merge) {
        return [cells = slab.data(), merge](std::uint32_t offset, std::span<const Cell> found) {
            std::transform(found.begin(), found.end(), cells + offset, cells + offset, merge);
        };
    }

    const SectorGraph& graph_;
    SweepContext& context_;
    RankGroup& group_;
    Sector sector_;
    Successors<Cell> successors_;
    ValueMap to_unit_;
};

}  // namespace moulin
