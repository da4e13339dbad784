#include "solver/tables/packing.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace moulin {

template <CellType Cell>
Packer<Cell>::Packer(const Kernel& kernel, const std::vector<Cell>& palette)
    : kernel_(kernel), symbol_of_(Cells<Cell>::top + 1), block_(palette.size()) {
    const auto cell = [&](std::size_t symbol) {
        return static_cast<std::uint8_t>(palette[std::min(symbol, palette.size() - 1)]);
    };
    common_ = {cell(0), cell(1), cell(2)};
    for (std::size_t symbol = 0; symbol < palette.size(); ++symbol) {
        symbol_of_[palette[symbol]] = static_cast<Cell>(symbol);
    }
}

template <CellType Cell>
const SymbolBlock& Packer<Cell>::pack(std::span<const Cell> cells) {
    if constexpr (sizeof(Cell) == 1) {
        kernel_.pack_codes(common_, cells.data(), cells.size(),
                           block_.make_codes(cells.size()).data());
        if (kernel_.pack_rare != nullptr && block_.rare_width() == 1) {
            kernel_.pack_rare(common_, symbol_of_.data(), cells.data(), cells.size(),
                              block_.make_rare().data());
            return block_;
        }
        block_.fill_rare([in = cells.data(), symbol_of = symbol_of_.data()](std::size_t place) {
            return symbol_of[in[place]];
        });
    } else {
        symbols_.resize(cells.size());
        std::transform(cells.begin(), cells.end(), symbols_.begin(),
                       [&](Cell cell) { return symbol_of_[cell]; });
        block_.assign(symbols_);
    }
    return block_;
}

template <CellType Cell>
Unpacker<Cell>::Unpacker(const Kernel& kernel, std::vector<Cell> palette)
    : palette_(std::move(palette)), kernel_(kernel) {
    palette_.resize(palette_.size() <= 256 ? 256 : 1 << 16, Cells<Cell>::invalid);
    for (unsigned byte = 0; byte < 256; ++byte) {
        for (unsigned i = 0; i < 4; ++i) expansions_[byte][i] = palette_[byte >> 2 * i & 3];
    }
}

template <CellType Cell>
void Unpacker<Cell>::unpack(const SymbolBlock& block, std::span<Cell> cells) const {
    const std::uint8_t* const codes = block.codes().data();
    const Cell* const palette = palette_.data();
    Cell* const out = cells.data();
    if constexpr (sizeof(Cell) == 1) {
        kernel_.unpack_codes({palette[0], palette[1], palette[2]}, palette[3], codes, cells.size(),
                             out);
        if (kernel_.unpack_rare != nullptr && block.rare_width() == 1) {
            return kernel_.unpack_rare(codes, palette, block.rare().data(), cells.size(), out);
        }
    } else {
        const std::size_t whole = cells.size() / 4;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < whole; ++i) {
            std::memcpy(out + 4 * i, expansions_[codes[i]].data(), 4 * sizeof(Cell));
        }
        for (std::size_t i = 4 * whole; i < cells.size(); ++i) out[i] = palette[block[i]];
    }
    block.for_each_rare([=](std::size_t place, Symbol symbol) { out[place] = palette[symbol]; });
}

template class Packer<std::uint8_t>;
template class Packer<std::uint16_t>;
template class Unpacker<std::uint8_t>;
template class Unpacker<std::uint16_t>;

}  // namespace moulin
