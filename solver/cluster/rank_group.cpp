#include "solver/cluster/rank_group.hpp"

#include <utility>

namespace moulin {

std::vector<int> RankGroup::slabs_of(int member, const SectorIndex& index) const {
    std::vector<int> slabs = index.slabs();
    std::erase_if(slabs, [&](int slab) { return owner(slab) != member; });
    return slabs;
}

std::uint64_t RankGroup::sum(std::uint64_t own) {
    std::uint64_t total = own;
    MessageWriter message;
    all_to_all([bytes = message.put(own).bytes()](int /*member*/) { return bytes; },
               [&](int /*member*/, MessageReader& in) { total += in.take<std::uint64_t>(); });
    return total;
}

void RankGroup::gather(const SectorIndex& index, const Write& write, const Read& read,
                       std::optional<int> receiver) {
    if (size() == 1) return;
    constexpr std::uint64_t positions_a_message = 1 << 21;
    const auto receives = [&](int member) { return receiver.value_or(member) == member; };

    const std::vector<int> slabs = index.slabs();
    for (auto first = slabs.begin(); first != slabs.end();) {
        const auto end = std::find_if(first, slabs.end(), [&](int slab) {
            return index.start(slab) > index.start(*first) + positions_a_message * size();
        });
        const std::span<const int> round(std::exchange(first, end), end);
        MessageWriter message;
        for (const int slab : round) {
            if (receiver != member_ && owner(slab) == member_) write(slab, message);
        }
        all_to_all([&](int member) { return receives(member) ? message.bytes() : ByteView(); },
                   [&](int member, MessageReader& in) {
                       for (const int slab : round) {
                           if (receives(member_) && owner(slab) == member) read(slab, in);
                       }
                   });
    }
}

// The members form a ring. In turn k each sends to the member k places ahead, and receives from the
// one k places behind, so none waits for a member that is busy with another.
void RankGroup::all_to_all(const std::function<ByteView(int)>& outgoing, const Read& read) {
    for (int places = 1; places < size(); ++places) {
        const int to = (member_ + places) % size();
        const int from = (member_ + size() - places) % size();
        const ByteView bytes = outgoing(to);
        bytes_sent_ += bytes.size();
        const Bytes received = network_->send_receive(ranks_[to], bytes, ranks_[from]);
        MessageReader reader(received);
        read(from, reader);
    }
}

}  // namespace moulin
