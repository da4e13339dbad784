#include "solver/retrograde/exchange.hpp"

#include <utility>

#include "solver/tables/packing.hpp"

namespace moulin {
namespace {

/// For a dense pass: marks, in the other members' slabs, what the last pass has settled.
void exchange_settled(RankGroup& group, SectorState& sector, const Kernel& kernel) {
    // Two bits a position suffice, since all other states may be sent as an open one.
    const PassCodes last = sector.last_codes();
    const std::vector palette{last.lost, last.won, sector.code.open(1), sector.code.open(1)};
    Packer<std::uint8_t> packer(kernel, palette);
    const Unpacker<std::uint8_t> unpacker(kernel, palette);
    SymbolBlock symbols(palette.size());
    group.gather(
        sector.states.index(),
        [&](int slab, MessageWriter& out) {
            out.put_list(packer.pack(sector.states.slab(slab)).codes());
        },
        [&](int slab, MessageReader& in) {
            in.take_into(symbols.make_codes(sector.states.index().size(slab)));
            unpacker.unpack(symbols, sector.states.slab(slab));
        });
}

/// For a sparse pass: moves each slab's queues to its owner.
void exchange_queues(RankGroup& group, std::vector<SuccessorQueues>& by_thread) {
    const int slabs = static_cast<int>(by_thread.front().size());
    const auto write = [&](int member, MessageWriter& out) {
        out.put(by_thread.size());  // Members need not have as many threads.
        for (SuccessorQueues& queues : by_thread) {
            for (int slab = 0; slab < slabs; ++slab) {
                if (group.owner(slab) != member) continue;
                for (auto& list : queues[slab]) out.put_list(std::exchange(list, {}));
            }
        }
    };
    const auto read = [&](int /*member*/, MessageReader& in) {
        for (auto threads = in.take<std::size_t>(); threads > 0; --threads) {
            for (int slab = 0; slab < slabs; ++slab) {
                if (group.owner(slab) != group.member()) continue;
                for (auto& list : by_thread.front()[slab]) in.take_list(list);
            }
        }
    };
    group.all_to_all(write, read);
}

}  // namespace

void exchange_successors(RankGroup& group, Cycle& cycle, const Kernel& kernel) {
    if (group.size() == 1) return;
    for (SectorState& sector : cycle) {
        if (sector.dense) {
            exchange_settled(group, mirror_in(cycle, sector), kernel);
        } else {
            exchange_queues(group, sector.queues);
        }
    }
}

void collect_sectors(RankGroup& group, Cycle& cycle) {
    Cycle own;
    for (int i = 0; i < std::ssize(cycle); ++i) {
        SectorState& sector = cycle[i];
        const int receiver = i % group.size();
        group.gather(
            sector.states.index(),
            [&](int slab, MessageWriter& out) {
                out.put_list(sector.states.slab(slab)).put_list(sector.slabs[slab].overflow);
                out.put_list(sector.slabs[slab].counts);
            },
            [&](int slab, MessageReader& in) {
                in.take_into(sector.states.slab(slab));
                in.take_list(sector.slabs[slab].overflow);
                in.take_list(sector.slabs[slab].counts);
            },
            receiver);
        if (receiver == group.member()) own.push_back(std::move(sector));
    }
    cycle = std::move(own);
}

}  // namespace moulin
