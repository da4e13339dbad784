#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "db/codec/symbols.hpp"
#include "solver/kernels/kernel.hpp"
#include "solver/tables/cell.hpp"

namespace moulin {

/// Turns cells into symbols, the numbers by which a file names its sector's values. For one thread.
template <CellType Cell>
class Packer {
public:
    /// `palette` has the cell of each symbol. If it has four, any other byte counts as the last.
    Packer(const Kernel& kernel, const std::vector<Cell>& palette)
        : kernel_(kernel), block_(palette.size()) {
        const auto cell = [&](std::size_t symbol) {
            return static_cast<Byte>(palette[std::min(symbol, palette.size() - 1)]);
        };
        common_ = {cell(0), cell(1), cell(2)};
        for (std::size_t symbol = 0; symbol < palette.size(); ++symbol) {
            symbol_of_[palette[symbol]] = static_cast<Cell>(symbol);
        }
    }

    /// The result lasts until the next call.
    [[nodiscard]] const SymbolBlock& pack(std::span<const Cell> cells) {
        const Cell* const in = cells.data();
        const Cell* const symbol_of = symbol_of_.data();
        if constexpr (sizeof(Cell) == 1) {
            kernel_.pack_codes(common_, in, cells.size(), block_.make_codes(cells.size()).data());
            if (kernel_.pack_rare != nullptr && block_.rare_width() == 1) {
                kernel_.pack_rare(common_, symbol_of, in, cells.size(), block_.make_rare().data());
            } else {
                block_.fill_rare([=](std::size_t place) { return symbol_of[in[place]]; });
            }
        } else {
            symbols_.resize(cells.size());
            for (std::size_t i = 0; i < cells.size(); ++i) symbols_[i] = symbol_of[in[i]];
            block_.assign(symbols_);
        }
        return block_;
    }

private:
    Kernel kernel_;
    CommonCells common_{};
    std::vector<Cell> symbol_of_ = std::vector<Cell>(Cells<Cell>::top + 1);  // By cell.
    std::vector<Cell> symbols_;
    SymbolBlock block_;
};

/// Turns symbols into cells; one that the palette lacks becomes an invalid cell.
template <CellType Cell>
class Unpacker {
public:
    Unpacker(const Kernel& kernel, const std::vector<Cell>& palette)
        : palette_(palette.size() <= 256 ? 256 : 1 << 16, Cells<Cell>::invalid), kernel_(kernel) {
        std::ranges::copy(palette, palette_.begin());
        for (unsigned byte = 0; byte < 256; ++byte) {
            for (unsigned i = 0; i < 4; ++i) expansions_[byte][i] = palette_[byte >> 2 * i & 3];
        }
    }

    void unpack(const SymbolBlock& block, std::span<Cell> cells) const {
        const Byte* const codes = block.codes().data();
        const Cell* const cell = palette_.data();
        Cell* const out = cells.data();
        if constexpr (sizeof(Cell) == 1) {
            kernel_.unpack_codes({cell[0], cell[1], cell[2]}, cell[3], codes, cells.size(), out);
            if (kernel_.unpack_rare != nullptr && block.rare_width() == 1) {
                return kernel_.unpack_rare(codes, cell, block.rare().data(), cells.size(), out);
            }
        } else {
            const std::size_t whole = cells.size() / 4;
#pragma GCC unroll 8
            for (std::size_t i = 0; i < whole; ++i) {
                std::memcpy(out + 4 * i, expansions_[codes[i]].data(), 4 * sizeof(Cell));
            }
            for (std::size_t i = 4 * whole; i < cells.size(); ++i) out[i] = cell[block[i]];
        }
        block.for_each_rare([=](std::size_t place, Symbol symbol) { out[place] = cell[symbol]; });
    }

private:
    std::vector<Cell> palette_;
    Kernel kernel_;
    std::array<std::array<Cell, 4>, 256> expansions_{};  // The wide cells of each byte of codes.
};

}  // namespace moulin
