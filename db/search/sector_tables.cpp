#include "db/search/sector_tables.hpp"

#include <algorithm>
#include <array>

#include "db/format/chains.hpp"
#include "db/search/chain_search.hpp"
#include "game/moves.hpp"

namespace moulin {
namespace {

/// Lists the tables needed for some sectors, each after those that it is computed from.
class TablePlan {
public:
    TablePlan(const SectorGraph& graph, StoredValues& stored) : graph_(graph), stored_(stored) {}

    /// False if a chain is longer than the format allows, which a lookup then reports.
    bool add(Sector sector, int link = 0) {
        if (link > max_chain_length) return false;
        if (std::ranges::count(order_, sector) > 0) return true;
        for (const Sector next : inputs(sector)) {
            if (!add(next, link + 1)) return false;
        }
        for (const Sector next : inputs(sector)) last_reader_[next] = sector;
        order_.push_back(sector);
        return true;
    }
    void keep(Sector sector) { last_reader_.erase(sector); }

    [[nodiscard]] const std::vector<Sector>& order() const { return order_; }

    /// The tables that are no longer needed once this one is done.
    [[nodiscard]] std::vector<Sector> freed_by(Sector sector) const {
        std::vector<Sector> freed;
        for (const auto& [input, reader] : last_reader_) {
            if (reader == sector) freed.push_back(input);
        }
        return freed;
    }

    [[nodiscard]] std::uint64_t peak_bytes() const {
        std::uint64_t held = 0;
        std::uint64_t peak = 0;
        for (const Sector sector : order_) {
            peak = std::max(peak, held += bytes(sector));
            for (const Sector input : freed_by(sector)) held -= bytes(input);
        }
        return peak;
    }

private:
    [[nodiscard]] std::span<const Sector> inputs(Sector sector) const {
        if (!stored_.open(sector).reader.head().derived) return {};
        return graph_.successors(sector);
    }
    [[nodiscard]] std::uint64_t bytes(Sector sector) const {
        return stored_.open(sector).reader.index().size() * sizeof(std::int16_t);
    }

    const SectorGraph& graph_;
    StoredValues& stored_;
    std::vector<Sector> order_;
    std::map<Sector, Sector> last_reader_;
};

/// Values the positions of one derived sector by the best of their moves.
class BestMove {
public:
    BestMove(const Manifest& manifest, Sector sector, const SectorTables& tables)
        : manifest_(manifest) {
        for (const bool slides : {false, true}) {
            Sector next = slides ? mirror(sector) : after_placing(sector);
            for (const SectorTable*& table : successors_[slides]) {
                if (const auto found = tables.find(next); found != tables.end()) {
                    table = &found->second;
                }
                next = after_capture(next);
            }
        }
    }

    Value operator()(const Position& position) {
        legal_moves(manifest_.rules, position, moves_);
        if (moves_.empty()) return {ending_on_board(manifest_.rules, position).value().outcome, 0};
        // Moves that place or capture restart the count of plies, and quiet ones do not. Within
        // each kind, the best move is the one that leaves the opponent the worst score.
        std::array<const Move*, 2> best_moves{};
        std::array<int, 2> worst{top_score + 1, top_score + 1};
        for (const Move& move : moves_) {
            const int score = score_after(position, move);
            if (score >= worst[is_quiet(move)]) continue;
            worst[is_quiet(move)] = score;
            best_moves[is_quiet(move)] = &move;
        }
        Value best{Outcome::loss, 0};
        for (const bool quiet : {false, true}) {
            if (best_moves[quiet] == nullptr) continue;
            const Value value =
                value_of_move(manifest_, position, *best_moves[quiet], value_with(worst[quiet]));
            if (better(value, best)) best = value;
        }
        return best;
    }

private:
    [[nodiscard]] int score_after(const Position& position, const Move& move) const {
        const Position next = after(position, move);
        const SectorTable* table = successors_[move.from.has_value()][move.captures.size()];
        // A table holds every ending but a side's loss of its third stone, and the first mill.
        if (table == nullptr || manifest_.rules.first_mill_wins) {
            if (const auto ending = ending_on_board(manifest_.rules, next)) {
                return score_of({ending->outcome, 0});
            }
        }
        return table->scores[table->index->index(next)];
    }

    const Manifest& manifest_;
    /// By whether the move slides, then by the stones that it takes.
    std::array<std::array<const SectorTable*, max_stones>, 2> successors_{};
    std::vector<Move> moves_;
};

void compute(SectorTable& table, BestMove best_move, const std::function<void()>& checkpoint) {
    const SectorIndex& index = *table.index;
    const Layout& layout = index.layout();
    Position position = counts_of(index.sector());
    for (const int slab : index.slabs()) {
        const KeyBits opponent = layout.classes()[slab].key;
        index.for_each_row(slab, [&](const Row& row) {
            checkpoint();
            for (const Lane lane : layout.lanes(row.shape)) {
                position.mover.stones = layout.join(split_bits(row.mover, lane.mover));
                position.opponent.stones = layout.join(split_bits(opponent, lane.opponent));
                table.append(best_move(position));
            }
        });
    }
}

}  // namespace

std::optional<SectorTables> read_tables(const Manifest& manifest, const SectorGraph& graph,
                                        StoredValues& stored, std::span<const Sector> sectors,
                                        std::uint64_t max_bytes,
                                        const std::function<void()>& checkpoint) {
    TablePlan plan(graph, stored);
    for (const Sector sector : sectors) {
        if (!plan.add(sector)) return std::nullopt;
    }
    for (const Sector sector : sectors) plan.keep(sector);
    if (plan.peak_bytes() > max_bytes) return std::nullopt;

    SectorTables tables;
    for (const Sector sector : plan.order()) {
        const StoredValues::Open& file = stored.open(sector);
        SectorTable table{&file.reader.index(), {}};
        table.scores.reserve(table.index->size());
        const auto is_held = [&](Sector next) { return tables.contains(next); };
        if (file.reader.head().derived && std::ranges::all_of(graph.successors(sector), is_held)) {
            compute(table, BestMove(manifest, sector, tables), checkpoint);
        }
        while (table.scores.size() < table.index->size()) {
            checkpoint();
            const std::vector<Value> run = stored.read_onwards({&file, table.scores.size()});
            if (run.empty()) return std::nullopt;
            for (const Value value : run) table.append(value);
        }
        tables.emplace(sector, std::move(table));
        for (const Sector input : plan.freed_by(sector)) tables.erase(input);
    }
    return tables;
}

}  // namespace moulin
