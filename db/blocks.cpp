#include "db/blocks.hpp"

#include <algorithm>
#include <set>

#include "db/database_reader.hpp"

namespace moulin {

bool Blocks::prefetches() const {
    return reader_.storage->wants_hints();
}

void Blocks::prefetch(std::span<const Position> positions) const {
    if (prefetches()) reader_.derived.prefetch(positions);
}

void Blocks::prefetch_summaries() const {
    reader_.derived.announce_heads(reader_.graph.sectors());
}

bool Blocks::visit(std::span<const Position> positions, const Visitor& visitor) const {
    return reader_.derived.visit_blocks(positions, [&](std::span<const StoredValues::Place> next) {
        std::vector<std::uint64_t> keys(next.size());
        std::ranges::transform(next, keys.begin(), &StoredValues::Place::block_key);
        return visitor(keys);
    });
}

std::vector<std::uint64_t> Blocks::needed_for(std::span<const Position> positions) const {
    std::set<std::uint64_t> blocks;
    visit(positions, [&](std::span<const std::uint64_t> next) {
        blocks.insert(next.begin(), next.end());
        return true;
    });
    return {blocks.begin(), blocks.end()};
}

bool Blocks::is_slow_to_decode(Sector sector) const {
    const SectorHead& head = reader_.open(sector).reader.head();
    return head.derived || head.method == Method::modelled;
}

std::vector<Position> Blocks::stored_beside(const Position& position, Value value) const {
    reader_.graph.check(position);
    const StoredValues::Open& sector = reader_.stored.open(sector_of(position));
    const SectorHead& head = sector.reader.head();
    std::vector<Position> found;
    if (head.derived) return found;
    const std::uint64_t block = sector.reader.index().index(position) >> head.block_shift;
    const std::uint64_t first = head.first_position(block);
    StoredValues::Cursor cursor;
    for (std::uint64_t index = first; index < first + head.positions_in(block); ++index) {
        if (reader_.stored.read(sector, index, cursor) != value) continue;
        found.push_back(sector.reader.index().position(index));
    }
    return found;
}

}  // namespace moulin
