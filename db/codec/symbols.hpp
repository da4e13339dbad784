#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "db/storage/storage.hpp"
#include "indexing/bits.hpp"

namespace moulin {

/// A value's rank among those of its sector: zero for the commonest.
using Symbol = std::uint16_t;

/// The symbols of a run of positions, as a code of two bits for each and a list of the rare ones.
///
/// Three values cover most of a sector. With the others set apart, zstd has a third of the bytes to
/// go through, and finds more in them.
class SymbolBlock {
public:
    /// In a sector of more than four values, the code of this symbol and all greater ones.
    static constexpr unsigned escape = 3;
    /// Blocks begin at multiples of so many positions.
    static constexpr std::size_t digest_piece = 1 << 13;

    /// `values` is the number of distinct values in the sector.
    explicit SymbolBlock(std::size_t values)
        : rare_width_(values <= escape + 1 ? 0 : (values <= 256 ? 1 : 2)) {}

    void assign(std::span<const Symbol> symbols);

    /// To fill a block from a file: write to `make_codes`, then to `make_rare`.
    [[nodiscard]] std::span<std::uint8_t> make_codes(std::size_t positions);
    [[nodiscard]] std::span<std::uint8_t> make_rare();
    /// Makes the list of rare symbols, with symbol_at(place) for each escape.
    template <class SymbolAt>
    void fill_rare(SymbolAt symbol_at) {
        std::uint8_t* rare = make_rare().data();
        if (rare_width_ == 0) return;
        for_each_escape([&, wide = rare_width_ == 2](std::size_t place) {
            const Symbol symbol = symbol_at(place);
            *rare++ = static_cast<std::uint8_t>(symbol);
            if (wide) *rare++ = static_cast<std::uint8_t>(symbol >> 8);
        });
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Four to a byte, from its lowest bits upwards. Zeros follow them up to a multiple of 256.
    [[nodiscard]] ByteView codes() const { return {codes_.data(), (size_ + 3) / 4}; }
    /// The symbol of each escape in turn.
    [[nodiscard]] ByteView rare() const { return rare_; }
    [[nodiscard]] std::size_t rare_width() const { return rare_width_; }

    [[nodiscard]] Symbol operator[](std::size_t place) const {
        const Symbol code = code_at(place);
        return code == escape && rare_width_ > 0 ? rare_symbol(escapes_before(place)) : code;
    }

    /// Calls visit(place, symbol) for each escape.
    template <class Visit>
    void for_each_rare(Visit visit) const {
        const std::uint8_t* next = rare_.data();
        if (rare_width_ == 1) {
            for_each_escape([&](std::size_t place) { visit(place, Symbol{*next++}); });
        } else if (rare_width_ == 2) {
            std::size_t count = 0;
            for_each_escape([&](std::size_t place) { visit(place, rare_symbol(count++)); });
        }
    }

    /// Calls visit(place, code) for every position, then visit(place, symbol) for each escape.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t place = 0; place < size_; ++place) visit(place, code_at(place));
        for_each_rare(visit);
    }

    /// A sector's digest is the sum of this over its blocks, whatever their size and coding.
    [[nodiscard]] std::uint64_t digest(std::uint64_t first_position) const;

    [[nodiscard]] std::size_t memory() const {
        return codes_.size() + rare_.size() + sizeof(std::uint32_t) * stretch_starts_.size();
    }

private:
    static_assert(std::endian::native == std::endian::little, "codes are read a word at a time");
    static constexpr std::size_t word_codes = 32;
    static constexpr std::size_t stretch_codes = 8 * word_codes;

    /// The lower bit of each escape among the 32 codes from `codes` on.
    [[nodiscard]] static std::uint64_t escapes_in(const std::uint8_t* codes) {
        std::uint64_t word = 0;
        std::memcpy(&word, codes, sizeof word);
        return word & word >> 1 & 0x5555555555555555;
    }

    template <class Visit>
    void for_each_escape(Visit visit) const {
        const std::uint8_t* const codes = codes_.data();
        for (std::size_t first = 0, end = size_; first < end; first += word_codes) {
            for_each_bit(escapes_in(codes + first / 4),
                         [&](unsigned bit) { visit(first + bit / 2); });
        }
    }

    [[nodiscard]] Symbol code_at(std::size_t place) const {
        return static_cast<Symbol>(codes_[place / 4] >> place % 4 * 2 & 3U);
    }
    [[nodiscard]] Symbol rare_symbol(std::size_t number) const {
        if (rare_width_ == 1) return rare_[number];
        return static_cast<Symbol>(rare_[2 * number] | rare_[2 * number + 1] << 8);
    }
    [[nodiscard]] std::size_t escapes_before(std::size_t place) const;

    std::size_t rare_width_;  // In bytes; zero if the codes are enough.
    std::size_t size_ = 0;
    Bytes codes_;  // Padded with zeros to a whole stretch.
    Bytes rare_;
    std::vector<std::uint32_t> stretch_starts_;  // The escapes before each stretch, and in all.
};

}  // namespace moulin
