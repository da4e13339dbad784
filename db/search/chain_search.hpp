#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <unordered_map>

#include "db/database_reader.hpp"
#include "db/search/score.hpp"

namespace moulin {

/// Finds the value of one position of a derived sector whose moves lead to derived sectors again,
/// and adds it to the reader's `results`. A fault in a file is thrown as a DatabaseError.
///
/// It is alpha-beta with a null window. A sector's head lists the values that occur in it, and the
/// search bisects that list, asking each time whether the position is at least so good.
class ChainSearch {
public:
    /// The reader must outlive it. The position's game must not be over.
    ChainSearch(DatabaseReader& reader, const Position& position)
        : reader_(reader), position_(position) {}

    /// Reads each block when it gets there, and tries those in the cache first.
    [[nodiscard]] Value run() { return bisect().value(); }

    /// Instead of `run`, where reads are slow. It reads only the blocks that earlier rounds have
    /// asked for; which those are depends on the position alone, and not on the cache. False if it
    /// first needs the blocks whose keys it has added to `wanted`.
    [[nodiscard]] bool run_round(std::set<std::uint64_t>& wanted);

private:
    enum class Answer : std::uint8_t { no, yes, open };
    /// Whether a test may use only what is cached, or may also read blocks and search.
    enum class Effort : std::uint8_t { at_hand, full };

    /// What is known of one position's score.
    struct Known : ScoreBounds {
        std::optional<Score> awaits;  // The question that is open in that round.
        int round = 0;
    };

    std::optional<Value> bisect();
    /// Whether the position's score is `target` or more. `link` is its place in the chain.
    Answer reaches(const Position& position, Score target, int link, Effort effort);
    Answer some_move_reaches(const Position& position, Score target, int link);
    Answer move_reaches(const Position& position, const Move& move, Score target, int link,
                        Effort effort);
    /// None if the block is not to be read yet, or the sector has turned out to be derived.
    std::optional<Value> read(DatabaseReader::Place place, Effort effort);
    [[nodiscard]] Score score(Value value) const {
        return score_of(reader_.manifest.as_read(value));
    }

    DatabaseReader& reader_;
    Position position_;
    int round_ = 0;                                   // It stays 0 in `run`.
    std::unordered_map<std::uint64_t, Known> table_;  // By sector and index.
    std::set<std::uint64_t> wanted_;                  // The keys of this round's blocks,
    std::set<std::uint64_t> fetched_;                 // and of the earlier rounds'.
};

}  // namespace moulin
