#pragma once

#include <cstdint>
#include <set>
#include <span>

#include "db/database.hpp"

namespace moulin {

/// Limits how many blocks a search reads, for a database whose blocks are costly to fetch.
///
/// It counts distinct blocks, cached or not, so that an answer never depends on earlier requests.
class BlockBudget {
public:
    /// The database must outlive it.
    BlockBudget(const Database& database, std::uint64_t blocks)
        : database_(database), left_(blocks) {}

    /// The blocks of these positions are read in any case, and cost nothing.
    void exempt(std::span<const Position> positions);
    /// Charges the budget for the blocks of these positions. False if they do not fit; only blocks
    /// that a search of derived sectors had already read are then charged.
    [[nodiscard]] bool admit(std::span<const Position> positions);
    [[nodiscard]] std::uint64_t left() const { return left_; }
    /// Whether `admit` has ever returned false.
    [[nodiscard]] bool ran_out() const { return ran_out_; }

private:
    const Database& database_;
    std::uint64_t left_;
    std::set<std::uint64_t> paid_;
    bool ran_out_ = false;
};

}  // namespace moulin
