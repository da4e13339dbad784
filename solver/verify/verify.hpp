#pragma once

#include <cstdint>
#include <vector>

#include "db/error.hpp"
#include "solver/schedule/job.hpp"
#include "solver/verify/spot_check.hpp"

namespace moulin {

inline constexpr std::size_t max_mismatches_listed = 10;

/// What a proof found. It ends at the first sectors that fail, since all later ones rest on them.
struct Proof {
    std::size_t sectors = 0;
    std::uint64_t positions = 0;  ///< Those of the sectors that are proved.
    std::uint64_t sampled = 0;    ///< Those that `spot_check` has passed as well.
    /// A wrong value also puts its parents at odds with their moves; it is listed before them.
    std::vector<Mismatch> mismatches;
    /// The error for a file whose checksums hold, but whose head is untrue.
    std::vector<DatabaseError> bad;
    std::vector<RankShare> shares;  ///< None without a network.

    [[nodiscard]] bool holds() const { return mismatches.empty() && bad.empty(); }
};

/// Proves that each position's value and distance are those of its best move. Distances fall along
/// a win, so only the true values can pass. `sectors` are the sound ones of `check_files`, which
/// must have found none bad. Throws DatabaseError if the database holds values only.
/// With a network every rank calls this, and only the coordinator's sectors and proof count.
[[nodiscard]] Proof prove(const Job& job, const std::vector<Sector>& sectors, Sample sample = {});

}  // namespace moulin
