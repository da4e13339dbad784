#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "db/symbols.hpp"
#include "solver/cell.hpp"
#include "solver/kernel.hpp"

namespace moulin {

/// Turns cells into a sector's packed symbols.
template <CellType Cell>
class Packer {
public:
    /// `palette` has the cell of each symbol, ascending.
    Packer(const Kernel& kernel, const std::vector<Cell>& palette);

    void pack(std::span<const Cell> cells, Bytes& packed) const;

private:
    Kernel kernel_;
    int bits_;
    std::vector<Cell> symbols_;  // By cell.
};

/// Turns packed symbols into cells; one that the palette lacks becomes an invalid cell.
template <CellType Cell>
class Unpacker {
public:
    Unpacker(const Kernel& kernel, const std::vector<Cell>& palette);

    void unpack(ByteView packed, std::span<Cell> cells) const;

private:
    template <int per_byte>
    void expand(ByteView packed, std::span<Cell> cells) const;

    Kernel kernel_;
    int bits_;
    std::vector<Cell> palette_;
    std::vector<Cell> expansions_;  // For each byte of symbols, its cells.
};

}  // namespace moulin
