#pragma once

#include <algorithm>
#include <set>

#include "analysis/lookahead.hpp"
#include "db/blocks.hpp"

namespace moulin {

/// Limits how many blocks a search reads, for a database whose blocks are costly to fetch.
///
/// It counts distinct blocks, cached or not, so that an answer never depends on earlier requests.
class BlockBudget {
public:
    /// With no limit, it admits everything. The database must outlive it.
    BlockBudget(const Database& database, std::optional<std::uint64_t> limit)
        : database_(database), limit_(limit) {}

    /// Charges the budget for the blocks of these positions. False if they do not fit; only blocks
    /// that a search of derived sectors had already read are then charged.
    [[nodiscard]] bool admit(std::span<const Position> positions) {
        return !limit_ || Blocks(database_).visit(positions, [&](auto blocks) {
            const auto is_new = [&](std::uint64_t block) { return !paid_.contains(block); };
            const std::uint64_t spent = spent_ + std::ranges::count_if(blocks, is_new);
            if (spent > *limit_) {
                ran_out_ = true;
                return false;
            }
            spent_ = spent;
            paid_.insert(blocks.begin(), blocks.end());
            return true;
        });
    }
    /// The same for the positions after each move of this one.
    [[nodiscard]] bool admit_moves(const Position& position) {
        return !limit_ || admit(detail::successors_of(database_.rules(), {&position, 1}));
    }
    /// The blocks of this position's moves are read in any case, and cost nothing.
    void exempt_moves(const Position& position) {
        if (!limit_) return;
        const auto successors = detail::successors_of(database_.rules(), {&position, 1});
        Blocks(database_).visit(successors, [&](auto blocks) {
            paid_.insert(blocks.begin(), blocks.end());
            return true;
        });
    }

    [[nodiscard]] bool is_half_spent() const { return limit_ && *limit_ - spent_ <= *limit_ / 2; }
    /// Whether it has ever refused some positions.
    [[nodiscard]] bool ran_out() const { return ran_out_; }
    [[nodiscard]] std::optional<std::uint64_t> limit() const { return limit_; }

private:
    const Database& database_;
    std::optional<std::uint64_t> limit_;
    std::uint64_t spent_ = 0;
    std::set<std::uint64_t> paid_;
    bool ran_out_ = false;
};

}  // namespace moulin
