#include "solver/retrograde/dense_pass.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace moulin {

void dense_pass(SweepContext& context, SectorState& sector, const SectorState& successors,
                bool save_memory) {
    const SectorIndex& index = sector.states.index();
    std::optional<Table<Byte>> copy;  // No thread may read what another is writing.
    if (&successors == &sector) {
        copy = context.new_table<Byte>(index.sector());
        context.threads.for_each_slab(index, [&](int number, int /*thread*/) {
            std::ranges::copy(sector.states.slab(number), copy->slab(number).begin());
        });
    }

    const Kernel& kernel = context.kernel;
    const PassCodes last = successors.last_codes();
    const PassCodes now = sector.next_codes();
    const auto unfinished = [&](int number) { return sector.slabs[number].open > 0; };
    context.threads.for_each(
        sector.slabs_where(unfinished), index.size(), [&](int number, int thread) {
            Sweeper<Byte>& sweeper = context.sweeper<Byte>(thread);
            SlabState& slab = sector.slabs[number];
            const std::span<Byte> replies = sweeper.fetch_replies(
                copy ? *copy : successors.states, number, save_memory ? nullptr : &slab.successors);
            kernel.weigh_settled(replies.data(), replies.size(), last.lost, last.won);

            ByOutcome<std::uint32_t> counts{};
            const auto apply = [&](std::uint32_t offset, std::span<const Byte> sums) {
                Byte* const states = sector.states.slab(number).data() + offset;
                kernel.apply_sums(now, sums.data(), sums.size(), states);
                counts[0] += kernel.count_equal(states, sums.size(), now.lost);
                counts[1] += kernel.count_equal(states, sums.size(), now.won);
            };
            sweeper.take_sum(sector.states, context.move_kind(index.sector()), MoveFilter::quiet,
                             apply);

            // In the first pass the counts include what the exits had settled already.
            for (const bool won : {false, true}) {
                if (sector.distances[won] == 0) continue;
                slab.open -= counts[won] - std::exchange(slab.next[won].count, counts[won]);
            }
        });
}

}  // namespace moulin
