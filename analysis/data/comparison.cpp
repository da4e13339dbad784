#include "analysis/data/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <vector>

#include "analysis/data/outcome_reader.hpp"
#include "analysis/data/sampling.hpp"
#include "game/text.hpp"
#include "indexing/symmetric_rows.hpp"

namespace moulin {
namespace {

/// Whether the heads and the rules alone show that no outcome differs.
bool heads_agree(const Rules& rules, const SectorHead& head, const Rules& other_rules,
                 const SectorHead& other) {
    if (rules.first_mill_wins != other_rules.first_mill_wins) return false;
    if (head.digest == other.digest && head.values() == other.values()) return true;
    // Dropping the distances changes the digest, but equal rules have equal outcomes.
    return rules == other_rules && head.distances != other.distances &&
           std::ranges::all_of(all_outcomes, [&](Outcome outcome) {
               return head.summary.boards(outcome) == other.summary.boards(outcome);
           });
}

/// Tells the places of an index whose symmetry class has an earlier place too.
class RepeatedPlaces {
public:
    explicit RepeatedPlaces(const SectorIndex& index) : index_(index) {}

    /// Places must be asked in ascending order.
    bool contains(std::uint64_t place) {
        if (place >= index_.start(slab_ + 1)) load(place);
        return !repeated_.empty() && repeated_[place - index_.start(slab_)] != 0;
    }

private:
    void load(std::uint64_t place) {
        while (place >= index_.start(slab_ + 1)) ++slab_;
        repeated_.clear();
        SymmetricRows rows(index_.layout(), slab_);
        if (!rows.may_have_any()) return;
        repeated_.resize(index_.size(slab_));
        index_.for_each_row(slab_, [&](const Row& row) {
            if (const RowSymmetry* symmetry = rows.find(row)) {
                std::ranges::copy(symmetry->repeated, &repeated_[row.offset]);
            }
        });
    }

    const SectorIndex& index_;
    int slab_ = -1;
    std::vector<std::uint8_t> repeated_;
};

/// Moves each class that changes from the equal pair of its first outcome to its own pair.
void count_changes(const SectorIndex& index, OutcomeReader& first, OutcomeReader& second,
                   Comparison& found, const std::function<void(std::uint64_t)>& progress) {
    constexpr std::size_t word = 8;
    const std::uint64_t run = 1U << std::max(first.head().block_shift, second.head().block_shift);
    RepeatedPlaces repeated(index);
    std::array<std::uint64_t, 9> counts{};
    const auto count_of = [&](Outcome from, Outcome to) -> std::uint64_t& {
        return counts[3 * static_cast<int>(from) + static_cast<int>(to) + 4];
    };
    for (std::uint64_t start = 0; start < index.size(); start += run) {
        const auto size = static_cast<std::size_t>(std::min(run, index.size() - start));
        const std::span<const Outcome> from = first.read(start, size);
        const std::span<const Outcome> to = second.read(start, size);
        for (std::size_t next = 0; next < size; next += word) {
            if (next + word <= size && std::memcmp(&from[next], &to[next], word) == 0) continue;
            for (std::size_t i = next; i < std::min(next + word, size); ++i) {
                if (from[i] == to[i] || repeated.contains(start + i)) continue;
                if (count_of(from[i], to[i])++ > 0) continue;
                found.examples.emplace(std::pair(from[i], to[i]), index.position(start + i));
            }
        }
        progress(size);
    }
    for (auto& [change, classes] : found.classes) {
        const std::uint64_t count = count_of(change.first, change.second);
        classes += count;
        found.classes[{change.first, change.first}] -= count;
        found.changed[index.sector()] += count;
    }
}

}  // namespace

Comparison compare(const Database& first, const Database& second,
                   const std::function<void(std::uint64_t)>& progress) {
    if (first.rules().board != second.rules().board) {
        throw InputError(fmt::format(
            "{} and {} are played on different boards, so they share no position; name two "
            "databases whose points and lines are the same",
            printable(first.folder().string()), printable(second.folder().string())));
    }
    Comparison found;
    for (const Outcome from : all_outcomes) {
        for (const Outcome to : all_outcomes) found.classes[{from, to}] = 0;
    }
    const Layout layout(first.rules().board);
    for (const Sector sector : select_sectors(first)) {
        if (!second.is_solved(sector)) continue;
        const SectorIndex index(layout, sector);
        OutcomeReader one(first, index);
        OutcomeReader another(second, index);
        found.changed[sector] = 0;
        for (const Outcome outcome : all_outcomes) {
            found.classes[{outcome, outcome}] += one.head().summary.classes(outcome);
        }
        if (heads_agree(first.rules(), one.head(), second.rules(), another.head())) {
            progress(index.size());
        } else {
            count_changes(index, one, another, found, progress);
        }
    }
    return found;
}

}  // namespace moulin
