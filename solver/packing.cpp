#include "solver/packing.hpp"

#include <cstring>

namespace moulin {
namespace {

/// Packs one-byte symbols, in place, into half as many bytes. Each has `bits` bits.
void pair_up(Bytes& symbols, int bits) {
    if (symbols.size() % 2 != 0) symbols.push_back(0);
    std::uint8_t* const bytes = symbols.data();
    const std::size_t pairs = symbols.size() / 2;
    for (std::size_t i = 0; i < pairs; ++i) {
        const auto pair = static_cast<std::uint16_t>(bytes[2 * i] | bytes[2 * i + 1] << 8);
        bytes[i] = static_cast<std::uint8_t>(pair | pair >> (8 - bits));
    }
    symbols.resize(pairs);
}

}  // namespace

template <CellType Cell>
Packer<Cell>::Packer(const Kernel& kernel, const std::vector<Cell>& palette)
    : kernel_(kernel), bits_(symbol_bits(palette.size())), symbols_(Cells<Cell>::top + 1) {
    for (std::size_t symbol = 0; symbol < palette.size(); ++symbol) {
        symbols_[palette[symbol]] = static_cast<Cell>(symbol);
    }
}

template <CellType Cell>
void Packer<Cell>::pack(std::span<const Cell> cells, Bytes& packed) const {
    packed.resize(cells.size() * (bits_ == 16 ? 2 : 1));
    std::uint8_t* out = packed.data();
    const Cell* const symbols = symbols_.data();
    if constexpr (sizeof(Cell) == 1) {
        kernel_.translate(symbols, cells.data(), cells.size(), out);
    } else if (bits_ == 16) {
        for (const Cell cell : cells) {
            *out++ = static_cast<std::uint8_t>(symbols[cell]);
            *out++ = static_cast<std::uint8_t>(symbols[cell] >> 8);
        }
    } else {
        for (const Cell cell : cells) *out++ = static_cast<std::uint8_t>(symbols[cell]);
    }
    if (bits_ == 2) pair_up(packed, 2);
    if (bits_ <= 4) pair_up(packed, 4);
}

template <CellType Cell>
Unpacker<Cell>::Unpacker(const Kernel& kernel, const std::vector<Cell>& palette)
    : kernel_(kernel), bits_(symbol_bits(palette.size())), palette_(palette) {
    palette_.resize(std::size_t{1} << bits_, Cells<Cell>::invalid);
    for (unsigned byte = 0; byte < 256; ++byte) {
        for (int shift = 0; shift + bits_ <= 8; shift += bits_) {
            expansions_.push_back(palette_[byte >> shift & (palette_.size() - 1)]);
        }
    }
}

template <CellType Cell>
template <int per_byte>
void Unpacker<Cell>::expand(ByteView packed, std::span<Cell> cells) const {
    const Cell* const expansions = expansions_.data();
    const std::size_t whole = cells.size() / per_byte;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < whole; ++i) {
        std::memcpy(&cells[i * per_byte], &expansions[packed[i] * per_byte],
                    per_byte * sizeof(Cell));
    }
    for (std::size_t i = whole * per_byte; i < cells.size(); ++i) {
        cells[i] = palette_[symbol_at(packed, bits_, i)];
    }
}

template <CellType Cell>
void Unpacker<Cell>::unpack(ByteView packed, std::span<Cell> cells) const {
    if (bits_ == 2) return expand<4>(packed, cells);
    if (bits_ == 4) return expand<2>(packed, cells);
    if (bits_ == 16) {
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = palette_[symbol_at(packed, 16, i)];
    } else if constexpr (sizeof(Cell) == 1) {
        kernel_.translate(palette_.data(), packed.data(), cells.size(), cells.data());
    } else {
        expand<1>(packed, cells);
    }
}

template class Packer<std::uint8_t>;
template class Packer<std::uint16_t>;
template class Unpacker<std::uint8_t>;
template class Unpacker<std::uint16_t>;

}  // namespace moulin
