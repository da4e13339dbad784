#include "solver/transfers.hpp"

#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>

namespace moulin {
namespace {

constexpr std::size_t first_slots = 1024;
constexpr std::size_t max_stored_bytes = 24 << 20;
constexpr std::size_t packed_shapes = LaneMoves::pack({max_lane_points, 0}) + 1;

/// Calls visit(bit) with each lane point of `points` as a one-bit set; or once with the empty set
/// if the move has no `choices` among the lane points.
template <class Visit>
void for_each_end(LaneBits choices, unsigned points, Visit visit) {
    if (choices == 0) return visit(0U);
    for_each_bit(choices & points, [&](int bit) { visit(1U << bit); });
}

}  // namespace

Transfers::Transfers(const Layout& layout, const Geometry& geometry, const Kernel& kernel,
                     int cell_size)
    : layout_(layout),
      geometry_(geometry),
      width_(kernel.width),
      window_(kernel.window),
      cell_size_(cell_size),
      slots_(first_slots),
      turnings_(2 * packed_shapes * layout.symmetries()) {}

void Transfers::trim() {
    if (stored_bytes_ <= max_stored_bytes) return;
    slots_.assign(first_slots, {});
    std::fill(turnings_.begin(), turnings_.end(), Transfer{});
    storage_.clear();
    used_ = stored_bytes_ = 0;
}

Transfer Transfers::turning(Shape shape, int symmetry, bool swap_sides) {
    const std::size_t kind = 2 * LaneMoves::pack(shape) + (swap_sides ? 1 : 0);
    Transfer& transfer = turnings_[kind * layout_.symmetries() + symmetry];
    if (transfer.count > 0) return transfer;
    std::vector<Link> found;
    for (const Lane lane : layout_.lanes(shape)) {
        const Lane seen = swap_sides ? Lane{lane.opponent, lane.mover} : lane;
        found.push_back(
            {layout_.lane_rank(lane), layout_.lane_rank(layout_.lane_image(symmetry, seen))});
    }
    return transfer = compile(std::move(found));
}

Transfer Transfers::add(LaneMoves moves) {
    if (++used_ > slots_.size() / 4) {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.key != unused) put(slot);
        }
    }
    const Slot slot{std::bit_cast<std::uint64_t>(moves), compile(links(moves))};
    put(slot);
    return slot.transfer;
}

void Transfers::put(const Slot& slot) {
    std::size_t place = first_place(slot.key);
    while (slots_[place].key != unused) place = (place + 1) & (slots_.size() - 1);
    slots_[place] = slot;
}

std::vector<Transfers::Link> Transfers::links(LaneMoves moves) const {
    std::vector<Link> found;
    const bool lifts = moves.travel == Travel::lift;
    for (const Lane lane : layout_.lanes({moves.shape >> 4, moves.shape & 15})) {
        for_each_end(moves.from, lane.mover, [&](unsigned from) {
            unsigned open = ~(lane.mover | lane.opponent);
            if (from != 0) {
                open &= lane_part(
                    geometry_.reach(moves.travel, max_key_points + std::countr_zero(from)));
            }
            for_each_end(moves.to, open, [&](unsigned to) {
                const auto moved = static_cast<LaneBits>(lane.mover ^ from ^ to);
                const auto on_lane = static_cast<LaneBits>(lifts ? from : to);
                const SplitBits stone = on_lane != 0 ? split_bits(0, on_lane) : 1U << moves.pivot;
                const SplitBits stones = split_bits(moves.primed, lifts ? lane.mover : moved);
                if (((geometry_.in_mills(stones) & stone) != 0) != moves.in_mill) return;
                found.push_back(
                    {layout_.lane_rank(lane), layout_.lane_rank({moved, lane.opponent})});
            });
        });
    }
    return found;
}

Transfer Transfers::compile(std::vector<Link> links) {
    struct Draft {
        int round;  // How many hops fill the same place before it.
        Hop hop;
        std::vector<std::uint8_t> picks;
    };
    std::vector<Draft> drafts;
    const int width = std::max(width_, cell_size_);
    const auto place_of = [&](Link link) { return link.lane * cell_size_ / width * width; };
    std::sort(links.begin(), links.end(), [&](Link a, Link b) {
        return std::tuple(place_of(a), a.source, a.lane) <
               std::tuple(place_of(b), b.source, b.lane);
    });

    // Each link joins the first hop that has its lane free and its source in the window.
    std::size_t first = 0;
    for (const Link link : links) {
        const int to = place_of(link);
        const int lane = link.lane * cell_size_ - to;
        const int source = link.source * cell_size_;
        while (first < drafts.size() && drafts[first].hop.to != to) ++first;
        auto draft = std::find_if(drafts.begin() + first, drafts.end(), [&](const Draft& known) {
            return source < known.hop.from + window_ && known.picks[lane] == no_byte;
        });
        if (draft == drafts.end()) {
            // A window that starts on a cache line costs fewer loads.
            const int from = width_ == 0 ? source : source - source % (window_ / 2);
            draft = drafts.insert(
                draft, {static_cast<int>(drafts.size() - first),
                        {static_cast<std::uint16_t>(to), static_cast<std::uint16_t>(from)},
                        std::vector<std::uint8_t>(width_, no_byte)});
        }
        for (int byte = 0; byte < std::min(width_, cell_size_); ++byte) {
            draft->picks[lane + byte] = static_cast<std::uint8_t>(source - draft->hop.from + byte);
        }
    }
    // Hops that fill one place must wait for each other, so keep them apart.
    std::stable_sort(drafts.begin(), drafts.end(),
                     [](const Draft& a, const Draft& b) { return a.round < b.round; });

    Storage& stored = storage_.emplace_back();
    stored.hops.reserve(drafts.size());
    stored.picks.resize((drafts.size() + 1) * width_);
    void* start = stored.picks.data();
    std::size_t room = stored.picks.size();
    auto* const picks = static_cast<std::uint8_t*>(std::align(std::max(width_, 1), 0, start, room));
    for (const Draft& draft : drafts) {
        std::copy(draft.picks.begin(), draft.picks.end(), picks + stored.hops.size() * width_);
        stored.hops.push_back(draft.hop);
    }
    stored_bytes_ += sizeof(Storage) + stored.picks.size() + stored.hops.size() * sizeof(Hop);
    return {stored.hops.data(), picks, static_cast<std::uint32_t>(stored.hops.size())};
}

}  // namespace moulin
