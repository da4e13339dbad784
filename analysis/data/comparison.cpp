#include "analysis/data/comparison.hpp"

#include <fmt/format.h>

#include "analysis/data/outcome_reader.hpp"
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

/// Moves each class that changes from the equal pair of its first outcome to its own pair.
void count_changes(const SectorIndex& index, OutcomeReader& first, OutcomeReader& second,
                   Comparison& found, const std::function<void(std::uint64_t)>& progress) {
    std::uint64_t& changed = found.changed[index.sector()];
    for (const int slab : index.slabs()) {
        SymmetricRows symmetric_rows(index.layout(), slab);
        index.for_each_row(slab, [&](const Row& row) {
            const std::span<const Outcome> from = first.next(row);
            const std::span<const Outcome> to = second.next(row);
            if (std::memcmp(from.data(), to.data(), row.width) == 0) return;
            const RowSymmetry* symmetry = symmetric_rows.find(row);
            for (std::uint32_t lane = 0; lane < row.width; ++lane) {
                if (from[lane] == to[lane] || (symmetry && symmetry->repeated[lane])) continue;
                ++changed;
                --found.classes[from[lane]][from[lane]];
                if (found.classes[from[lane]][to[lane]]++ > 0) continue;
                found.examples[from[lane]][to[lane]] =
                    index.position(index.start(slab) + row.offset + lane);
            }
        });
        progress(index.size(slab));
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
    const Layout layout(first.rules().board);
    for (const Sector sector : select_sectors(first)) {
        if (!second.is_solved(sector)) continue;
        const SectorIndex index(layout, sector);
        OutcomeReader one(first, index);
        OutcomeReader another(second, index);
        found.changed[sector] = 0;
        for (const Outcome outcome : all_outcomes) {
            found.classes[outcome][outcome] += one.head().summary.classes(outcome);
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
