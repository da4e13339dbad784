#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "solver/sweep/sweeper.hpp"

namespace moulin {

/// Finds the rows of a slab in which one change of the key stones wins in every lane. They need no
/// sweep, and where one side is far ahead they are nearly all.
class WinningRows {
public:
    /// The sweeper has fetched the slab's successors. Those with all the `win_bits` win.
    WinningRows(const Sweeper<std::uint8_t>& sweeper, int free_points, std::uint8_t win_bits)
        : sweeper_(sweeper),
          win_bits_(win_bits * 0x0101010101010101U),
          known_(std::size_t{1} << free_points) {}

    /// False for a narrow row, and once so few have won that looking costs more than it saves.
    [[nodiscard]] bool pays(std::size_t width) const {
        return credit_ > 0 && width >= sizeof(Words);
    }

    /// Whether a stone on or off one of the `points` wins the row. Both sets are squeezed.
    [[nodiscard]] bool wins(KeyBits key, KeyBits points, std::size_t width) {
        for (; points != 0; points &= points - 1) {
            if (!is_all_won(key ^ (points & -points), width)) continue;
            credit_ += looks_a_sweep - 1;
            return true;
        }
        --credit_;
        return false;
    }

private:
    static constexpr int looks_a_sweep = 5;  // A row's sweep takes as long as so many looks.
    enum class Known : std::uint8_t { not_yet, all_won, mixed };

    using Words = std::uint64_t __attribute__((vector_size(16)));

    static Words words_at(const std::uint8_t* cells) {
        Words words;
        std::memcpy(&words, cells, sizeof words);
        return words;
    }

    bool is_all_won(KeyBits key, std::size_t width) {
        if (known_[key] == Known::not_yet) {
            // The last vector overlaps the one before it.
            const std::uint8_t* const cells = sweeper_.successors(key);
            Words common = words_at(cells + width - sizeof(Words));
            for (std::size_t at = 0; at + sizeof(Words) < width; at += sizeof(Words)) {
                common &= words_at(cells + at);
            }
            const bool won = (common[0] & common[1] & win_bits_) == win_bits_;
            known_[key] = won ? Known::all_won : Known::mixed;
        }
        return known_[key] == Known::all_won;
    }

    const Sweeper<std::uint8_t>& sweeper_;
    std::uint64_t win_bits_;    // In each byte.
    std::vector<Known> known_;  // By the successors' key.
    int credit_ = 4 * looks_a_sweep;
};

}  // namespace moulin
