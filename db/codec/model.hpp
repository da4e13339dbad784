#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "db/codec/symbols.hpp"
#include "game/board.hpp"
#include "game/value.hpp"
#include "indexing/sector_index.hpp"

/// Method::modelled (docs/format.md). A symbol is spelt as a few bits. The odds of each are the sum
/// of some weights, which the position's open mills and the values of like positions select.
namespace moulin {

/// Weights while they are learnt, in 65,536ths.
using FineWeights = std::vector<std::int32_t>;

/// How one sector's symbols are spelt, and the weights that were learnt from it.
struct Model {
    /// A symbol is a grade (a loss, a draw, a win in one ply, or another win) and a rank in that.
    struct Spelling {
        std::uint8_t grade;
        Symbol rank;
    };
    struct Grade {
        Outcome outcome;
        std::vector<Symbol> symbols;  ///< By rank.
    };

    /// From the value of each symbol. All weights are zero.
    explicit Model(std::span<const Value> values);

    /// Sets `weights` by rounding the learnt ones.
    void adopt(const FineWeights& learnt);

    std::vector<Spelling> spellings;  ///< By symbol.
    std::vector<Grade> grades;        ///< In the order of their first symbols.
    std::vector<std::int8_t> weights;
};

/// A run of a sector's positions.
struct Run {
    const SectorIndex& index;
    std::uint64_t first;
    std::size_t size;
};

/// Codes the blocks of one board's sectors. For one thread at a time.
class ModelCoder {
public:
    ModelCoder(const Board& board, const Layout& layout);

    [[nodiscard]] Bytes encode(const Model& model, Run run, std::span<const Symbol> symbols);
    /// The symbols, valid until the next call. Empty if the bytes decode to a rank out of range.
    [[nodiscard]] std::span<const Symbol> decode(const Model& model, Run run, ByteView bytes);

    /// Moves the weights towards those that would code these symbols best, by steps that each unit
    /// of `step_shift` halves. It counts in integers, so that every machine learns the same.
    void learn(const Model& model, Run run, std::span<const Symbol> symbols, int step_shift,
               FineWeights& weights);

private:
    class Walker;
    std::shared_ptr<Walker> walker_;
};

}  // namespace moulin
