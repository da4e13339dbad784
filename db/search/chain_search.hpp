#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "db/stored_values.hpp"
#include "game/position.hpp"

namespace moulin {

/// The value of a move in a database, which may have no distances.
[[nodiscard]] Value value_of_move(const Manifest& manifest, const Position& position,
                                  const Move& move, Value successor);

/// Finds the value of one position of a derived sector whose moves lead to derived sectors again.
///
/// It is alpha-beta with a null window. A sector's head lists the values that occur in it, and the
/// search bisects that list, asking each time whether the position is at least so good.
class ChainSearch {
public:
    enum class Reading : std::uint8_t {
        at_once,  ///< It reads each block when it gets there, and tries those in the cache first.
        /// For a storage whose reads are slow. A run reads only the blocks that earlier runs have
        /// asked for. Which those are depends on the position alone, and not on the cache.
        in_rounds,
    };

    /// The manifest and the values must outlive it. The position's game must not be over.
    ChainSearch(const Manifest& manifest, StoredValues& stored, const Position& position,
                Reading reading)
        : manifest_(&manifest), stored_(&stored), position_(position), reading_(reading) {}

    [[nodiscard]] const Position& position() const { return position_; }

    /// None if it first needs the blocks that it has added to `wanted`. Throws DatabaseError.
    [[nodiscard]] std::optional<Value> run(std::vector<StoredValues::Place>& wanted);

private:
    enum class Answer : std::uint8_t { no, yes, open };
    /// Whether a test may use only what is cached, or may also read blocks and search.
    enum class Effort : std::uint8_t { at_hand, full };

    /// The answers that are known for one position.
    struct Bounds {
        std::optional<Value> reaches;
        std::optional<Value> misses;
        std::optional<Value> awaits;  // The question that is open in that round.
        int round = 0;
    };

    /// Whether the position's value is `target` or better. `link` is its place in the chain.
    Answer reaches(const Position& position, Value target, int link, Effort effort);
    Answer some_move_reaches(const Position& position, Value target, int link);
    Answer move_reaches(const Position& position, const Move& move, Value target, int link,
                        Effort effort);
    /// None if the block is not to be read yet, or the sector has turned out to be derived.
    std::optional<Value> read(StoredValues::Place place, Effort effort);
    [[nodiscard]] Value as_read(Value value) const;

    const Manifest* manifest_;
    StoredValues* stored_;
    Position position_;
    Reading reading_;
    int round_ = 0;
    std::unordered_map<std::uint64_t, Bounds> table_;  // By sector and index.
    std::unordered_set<std::uint64_t> fetched_;        // The keys of the earlier rounds' blocks.
    std::vector<StoredValues::Place> wanted_;
};

}  // namespace moulin
