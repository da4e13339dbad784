#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "solver/cluster/message.hpp"
#include "solver/cluster/network.hpp"
#include "solver/tables/table.hpp"

namespace moulin {

/// The ranks that share one task, as one of them sees it. Its members are numbered from zero, and
/// each owns some slabs of every sector. All members must make the same calls in the same order.
/// In a group of one, the calls cost nothing.
class RankGroup {
public:
    /// The `int` that these callbacks get is the number of a member or of a slab.
    using Write = std::function<void(int, MessageWriter&)>;
    using Read = std::function<void(int, MessageReader&)>;

    /// This process alone.
    RankGroup() = default;
    /// `ranks` must include this process's own.
    RankGroup(Network& network, std::vector<int> ranks)
        : network_(&network),
          ranks_(std::move(ranks)),
          member_(static_cast<int>(std::ranges::find(ranks_, network.rank) - ranks_.begin())) {}

    [[nodiscard]] int size() const { return static_cast<int>(ranks_.size()); }
    [[nodiscard]] int member() const { return member_; }
    [[nodiscard]] std::uint64_t bytes_sent() const { return bytes_sent_; }

    /// The slabs that a member owns, and that are not empty.
    [[nodiscard]] std::vector<int> slabs_of(int member, const SectorIndex& index) const;

    /// The sum of all members' numbers.
    [[nodiscard]] std::uint64_t sum(std::uint64_t own);

    /// Sends outgoing(member) to each other member, and calls read(member) on what they send.
    void all_to_all(const std::function<ByteView(int member)>& outgoing, const Read& read);

    /// Calls write(slab) on each slab's owner, and read(slab) on the `receiver`, which by default
    /// is every other member. The slabs go in rounds, to keep the messages small.
    void gather(const SectorIndex& index, const Write& write, const Read& read,
                std::optional<int> receiver = std::nullopt);

    /// Completes a table of which each member has computed its own slabs.
    template <CellType Cell>
    void all_gather(Table<Cell>& table) {
        gather(
            table.index(), [&](int slab, MessageWriter& out) { out.put_list(table.slab(slab)); },
            [&](int slab, MessageReader& in) { in.take_into(table.slab(slab)); });
    }

private:
    /// Neighbouring slabs take about as long, so they go to different members.
    [[nodiscard]] int owner(int slab) const { return slab % size(); }

    Network* network_ = nullptr;
    std::vector<int> ranks_{coordinator};
    int member_ = 0;
    std::uint64_t bytes_sent_ = 0;
};

}  // namespace moulin
