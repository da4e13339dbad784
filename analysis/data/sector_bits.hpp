#pragma once

#include <atomic>

#include "indexing/sector_index.hpp"

namespace moulin {

/// A set of one sector's positions, as a bit for each entry of its index. Safe for many threads.
class SectorBits {
public:
    using Word = std::uint64_t;
    static constexpr int word_bits = 64;

    /// The layout must outlive it.
    SectorBits(const Layout& layout, Sector sector)
        : index_(layout, sector), words_(index_.size() / word_bits + 2) {}

    [[nodiscard]] const SectorIndex& index() const { return index_; }

    /// The entries from `first` on, as many as fit in a word and lie before `end`.
    [[nodiscard]] Word read(std::uint64_t first, std::uint64_t end) const {
        const auto shift = first % word_bits;
        const std::atomic<Word>* at = &words_[first / word_bits];
        const Word bits = at[0] >> shift | at[1] << 1 << (word_bits - 1 - shift);
        return end - first < word_bits ? bits & ((Word{1} << (end - first)) - 1) : bits;
    }
    [[nodiscard]] bool contains(std::uint64_t entry) const { return read(entry, entry + 1) != 0; }
    void prefetch(std::uint64_t entry) const { __builtin_prefetch(&words_[entry / word_bits]); }

    /// Adds the entry `first + i` for each bit i.
    void add(std::uint64_t first, Word bits = 1) {
        const auto shift = first % word_bits;
        merge(words_[first / word_bits], bits << shift);
        merge(words_[first / word_bits + 1], bits >> 1 >> (word_bits - 1 - shift));
    }

    /// Calls visit(entry) for each member from `first` up to `end`.
    template <class Visit>
    void for_each(std::uint64_t first, std::uint64_t end, Visit visit) const {
        for (; first < end; first += word_bits) {
            for_each_bit(read(first, end), [&](int bit) { visit(first + bit); });
        }
    }

private:
    static void merge(std::atomic<Word>& word, Word bits) {
        if ((bits & ~word) != 0) word |= bits;  // An atomic write costs far more than a read.
    }

    SectorIndex index_;
    std::vector<std::atomic<Word>> words_;  // With a spare one, for `read` takes two.
};

}  // namespace moulin
