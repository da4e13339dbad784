// A pass that looks forwards from every position at once, for when the last pass has settled many.

#include <algorithm>
#include <optional>

#include "solver/retrograde/sector_state.hpp"

namespace moulin {

/// Marks, in the other members' slabs, what the last pass has settled.
void SectorState::share_settled() {
    if (group_.size() == 1) return;
    // Two bits a position suffice, since all other states may be sent as an open one.
    const PassCodes last = code_.pass(distances_, 1);
    const std::vector palette{last.lost, last.won, code_.open(1), code_.open(1)};
    Packer<Byte> packer(context_.kernel, palette);
    const Unpacker<Byte> unpacker(context_.kernel, palette);
    SymbolBlock symbols(palette.size());
    group_.gather(
        states_.index(),
        [&](int slab, MessageWriter& out) {
            out.put_list(packer.pack(states_.slab(slab)).codes());
        },
        [&](int slab, MessageReader& in) {
            in.take_into(symbols.make_codes(states_.index().size(slab)));
            unpacker.unpack(symbols, states_.slab(slab));
        });
}

void SectorState::dense_pass(const SectorState& successors) {
    const SectorIndex& index = states_.index();
    std::optional<Table<Byte>> copy;  // No thread may read what another is writing.
    if (&successors == this) {
        copy = context_.new_table<Byte>(index.sector());
        context_.threads.for_each_slab(index, [&](int number, int /*thread*/) {
            std::ranges::copy(states_.slab(number), copy->slab(number).begin());
        });
    }

    const Kernel& kernel = context_.kernel;
    const PassCodes last = successors.code_.pass(successors.distances_, 1);
    const PassCodes now = code_.pass(distances_);
    const auto work = [&](int number) { return slabs[number].open > 0 ? index.size(number) : 0; };
    for_busy_slabs(work, [&](int number, int thread) {
        Sweeper<Byte>& sweeper = context_.sweeper<Byte>(thread);
        SlabState& slab = slabs[number];
        RowPlaces* const kept = options_.save_memory ? nullptr : &slab.successors;
        const auto replies = sweeper.fetch_replies(copy ? *copy : successors.states_, number, kept);
        kernel.weigh_settled(replies.data(), replies.size(), last.lost, last.won);

        ByOutcome<std::uint32_t> counts{};
        sweeper.take_sum(states_, [&](std::uint32_t offset, std::span<const Byte> sums) {
            Byte* const states = &states_.slab(number)[offset];
            kernel.apply_sums(now, sums.data(), sums.size(), states);
            counts[0] += kernel.count_equal(states, sums.size(), now.lost);
            counts[1] += kernel.count_equal(states, sums.size(), now.won);
        });

        // In the first pass the counts include what the exits had settled already.
        for (const bool won : {false, true}) {
            if (distances_[won] == 0) continue;
            slab.open -= counts[won] - std::exchange(slab.next[won].count, counts[won]);
        }
    });
}

}  // namespace moulin
