#include "solver/repack/repack_sector.hpp"

#include <algorithm>
#include <deque>

#include "solver/tables/packing.hpp"
#include "solver/tables/table_files.hpp"

namespace moulin {
namespace {

/// The zstd level for sectors that are too small or too uniform for a model to pay.
constexpr int fallback_level = 19;
constexpr int largest_block_shift = 16;

/// A way to store the values of an old file.
struct NewFile {
    const Board& board;
    const SectorReader& old;
    SectorHead head;
    Model model;

    [[nodiscard]] Run run_of(std::uint64_t block) const {
        return {old.index(), head.first_position(block), head.positions_in(block)};
    }
    /// The nth block of a sample. Steps of the golden ratio spread a sample of any size evenly.
    [[nodiscard]] std::uint64_t scattered_block(std::uint64_t n) const {
        return static_cast<std::uint32_t>(n * 0x9E3779B9) * head.blocks() >> 32;
    }
    /// The new symbol of each old one. One that the old head does not list stays out of range.
    [[nodiscard]] std::vector<Symbol> new_symbols() const {
        const std::vector<Value> values = head.values();
        std::vector<Symbol> symbols;
        for (const Value value : old.values()) {
            const Value kept = head.distances ? value : Value{value.outcome, 0};
            symbols.push_back(
                static_cast<Symbol>(std::ranges::find(values, kept) - values.begin()));
        }
        symbols.resize(symbols.size() <= 256 ? 256 : 1 << 16, static_cast<Symbol>(values.size()));
        return symbols;
    }
};

/// Codes the blocks of a new file. For one thread.
class Recoder {
public:
    explicit Recoder(const NewFile& file)
        : new_(file),
          old_(file.old.path()),
          unpacker_(kernels::portable(), file.new_symbols()),
          decoder_(file.board, file.old.index().layout()),
          zstd_(file.head.level),
          old_block_(file.old.values().size()),
          block_(file.head.summary.counts.size()) {
        if (file.head.method == Method::modelled) {
            modelled_.emplace(file.board, file.old.index().layout());
        }
    }

    /// The run's new symbols, until the next call.
    std::span<const Symbol> read(Run run) {
        run_.clear();
        while (run_.size() < run.size) {
            const std::uint64_t next = run.first + run_.size();
            const std::uint64_t block = next >> new_.old.head().block_shift;
            const std::size_t skipped = next - new_.old.head().first_position(block);
            if (loaded_ != block) load(block);
            if (skipped == 0) old_digest += old_block_.digest(next);
            const std::size_t taken = std::min(symbols_.size() - skipped, run.size - run_.size());
            run_.insert(run_.end(), &symbols_[skipped], &symbols_[skipped] + taken);
        }
        return run_;
    }

    /// Returns the block's digest. `bytes` becomes the sealed block, unless the sector is derived.
    std::uint64_t code(std::uint64_t block, Bytes& bytes) {
        const Run run = new_.run_of(block);
        block_.assign(read(run));
        const std::uint64_t digest = block_.digest(run.first);
        if (new_.head.derived) return digest;

        bytes = modelled_ ? modelled_->encode(new_.model, run, run_) : zstd_.encode(block_);
        SymbolBlock decoded(new_.head.summary.counts.size());
        const bool decodes = modelled_ ? decoder_.decode(bytes, new_.model, run, decoded)
                                       : decoder_.decode(bytes, run.size, decoded);
        seal(bytes, new_.head.seed(block));
        if (!decodes || decoded.digest(run.first) != digest ||
            bytes.size() > new_.head.largest_block()) {
            throw Error(old_.path().string() +
                        ": a new block does not read back; the file is kept");
        }
        return digest;
    }

    std::uint64_t old_digest = 0;  ///< Of the old blocks whose first position has been read.

private:
    void load(std::uint64_t block) {
        new_.old.read_block(old_, block, decoder_, old_block_);
        symbols_.resize(old_block_.size());
        unpacker_.unpack(old_block_, symbols_);
        Symbol greatest = 0;
        for (const Symbol symbol : symbols_) greatest = std::max(greatest, symbol);
        if (greatest >= new_.head.summary.counts.size()) throw new_.old.unlisted_value();
        loaded_ = block;
    }

    const NewFile& new_;
    File old_;
    Unpacker<Symbol> unpacker_;
    BlockDecoder decoder_;
    BlockEncoder zstd_;
    std::optional<ModelCoder> modelled_;
    std::optional<std::uint64_t> loaded_;  // The number of `old_block_`.
    SymbolBlock old_block_;
    std::vector<Symbol> symbols_;  // Its new symbols.
    std::vector<Symbol> run_;
    SymbolBlock block_;
};

void learn_model(NewFile& file) {
    const std::uint64_t blocks = file.head.blocks();
    const std::uint64_t samples =
        std::min(2 * blocks, std::clamp<std::uint64_t>(blocks / 48, 96, 2048));
    constexpr std::uint64_t stages = 5;
    Recoder reader(file);
    ModelCoder coder(file.board, file.old.index().layout());
    FineWeights weights;
    for (std::uint64_t sample = 0; sample < samples; ++sample) {
        const Run run = file.run_of(file.scattered_block(sample));
        coder.learn(file.model, run, reader.read(run),
                    static_cast<int>(1 + stages * sample / samples), weights);
    }
    file.model.adopt(weights);
    file.head.model = store_weights(file.model);
}

/// The bytes that the file's blocks and their sizes would take, judged by a few.
std::uint64_t estimate(const NewFile& file, std::uint64_t samples) {
    const std::uint64_t blocks = file.head.blocks();
    samples = std::min(samples, blocks);
    Recoder recoder(file);
    std::uint64_t bytes = 0;
    for (std::uint64_t n = 0; n < samples; ++n) {
        Bytes coded;
        recoder.code(samples == blocks ? n : file.scattered_block(n), coded);
        bytes += coded.size() + sizeof(std::uint32_t);
    }
    return bytes * blocks / samples;
}

/// The file with a model, if that does better than zstd.
NewFile modelled_if_smaller(const NewFile& with_zstd) {
    if (with_zstd.head.summary.counts.size() == 1) return with_zstd;
    NewFile modelled = with_zstd;
    SectorHead& head = modelled.head;
    head.method = Method::modelled;
    head.level = 0;
    head.block_shift = SectorHead::min_block_shift;
    learn_model(modelled);

    // The time that a block takes to decode follows its bytes, so plain sectors get longer ones.
    constexpr std::uint64_t short_block = 100;
    const std::uint64_t bytes = estimate(modelled, 64);
    while (head.block_shift < largest_block_shift && bytes < short_block * head.blocks()) {
        ++head.block_shift;
    }
    // In a sector of many bytes the model always wins, and a sample this small could mislead.
    constexpr std::uint64_t many_bytes = 1 << 20;
    if (bytes > many_bytes) return modelled;
    return head.model.size() + estimate(modelled, 32) < estimate(with_zstd, 32) ? modelled
                                                                                : with_zstd;
}

void write(SectorStore& store, const NewFile& file, int threads) {
    const SectorHead& head = file.head;
    const SectorHead& old = file.old.head();
    std::deque<Recoder> recoders;
    for (int thread = 0; thread < threads; ++thread) recoders.emplace_back(file);
    const std::uint64_t run = std::max(1, (1 << 17) >> head.block_shift);
    std::uint64_t digest = 0;
    const auto code = [&](std::uint64_t first, std::span<Bytes> blocks) {
        const auto recode = [&](std::uint64_t block, int thread) {
            return recoders[thread].code(block, blocks[block - first]);
        };
        digest += sum_over_blocks({threads}, first, first + blocks.size(), recode, run);
    };
    write_sector_file(store, head, 64 * run * threads, code, [&] {
        if (head.derived && head.distances == old.distances) return old.digest;
        if (head.derived) {  // It stores no blocks, but its digest is theirs.
            std::vector<Bytes> unused(((head.summary.positions - 1) >> head.block_shift) + 1);
            code(0, unused);
        }
        std::uint64_t found = 0;
        for (const Recoder& recoder : recoders) found += recoder.old_digest;
        if (found != old.digest) throw damage(file.old.path(), "its values fail their checksum");
        return digest;
    });
}

}  // namespace

SectorSummary new_summary(const SectorStore& store, const SectorHead& head) {
    if (store.manifest().distances) return head.summary;
    const SectorIndex index = store.index(head.summary.sector);
    SectorSummary merged{index.sector(), {}, index.size()};
    for (const ValueCount& count : head.summary.counts) {
        if (merged.counts.empty() || merged.counts.back().value.outcome != count.value.outcome) {
            merged.counts.push_back({{count.value.outcome, 0}, 0, 0, count.example});
        }
        ValueCount& sum = merged.counts.back();
        sum.boards += count.boards;
        sum.classes += count.classes;
        if (index.index(count.example) < index.index(sum.example)) sum.example = count.example;
    }
    return merged;
}

bool recode(SectorStore& store, Sector sector, Coding coding, int threads) {
    const SectorReader old = store.open(sector);
    const bool modelled = coding.method == Method::modelled;
    const SectorHead head = new_head(store.manifest(), new_summary(store, old.head()),
                                     modelled ? fallback_level : coding.level, coding.derived);
    const NewFile with_zstd{store.rules().board, old, head, Model(head.values())};
    const NewFile file = modelled ? modelled_if_smaller(with_zstd) : with_zstd;
    if (coding_of(file.head) == coding_of(old.head())) return false;
    write(store, file, threads);
    return true;
}

}  // namespace moulin
