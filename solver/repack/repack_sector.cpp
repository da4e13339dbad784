#include "solver/repack/repack_sector.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

#include "db/error.hpp"
#include "db/format/sector_writer.hpp"
#include "solver/system/threads.hpp"
#include "solver/tables/packing.hpp"
#include "solver/tables/table_files.hpp"

namespace moulin {
namespace {

/// The zstd level for sectors that are too small or too uniform for a model to pay.
constexpr int fallback_level = 19;
constexpr int largest_block_shift = 16;

std::vector<Symbol> identity(std::size_t size) {
    std::vector<Symbol> symbols(size);
    std::iota(symbols.begin(), symbols.end(), 0);
    return symbols;
}

/// Reads runs of the old file as symbols of the new one. For one thread.
class SymbolReader {
public:
    SymbolReader(const Board& board, const SectorReader& old, const SectorHead& head)
        : old_(old),
          file_(old.path()),
          decoder_(board, old.index().layout()),
          block_(old.values().size()),
          unpacker_(kernels::portable(), identity(old.values().size())) {
        const std::vector<Value> values = head.values();
        for (const Value value : old.values()) {
            const auto found = std::find(values.begin(), values.end(),
                                         head.distances ? value : Value{value.outcome, 0});
            renamed_.push_back(static_cast<Symbol>(found - values.begin()));
        }
    }

    /// The result lasts until the next call.
    std::span<const Symbol> read(std::uint64_t first, std::size_t count) {
        run_.clear();
        while (run_.size() < count) {
            const std::uint64_t next = first + run_.size();
            load(next >> old_.head().block_shift);
            const std::size_t skipped = next - old_.head().first_position(*loaded_);
            if (skipped == 0) digest_ += block_digest_;
            const std::size_t taken = std::min(symbols_.size() - skipped, count - run_.size());
            run_.insert(run_.end(), &symbols_[skipped], &symbols_[skipped] + taken);
        }
        return run_;
    }

    /// The old digest of the blocks whose first position has been read.
    [[nodiscard]] std::uint64_t digest() const { return digest_; }

private:
    void load(std::uint64_t block) {
        if (loaded_ == block) return;
        old_.read_block(file_, block, decoder_, block_);
        block_digest_ = block_.digest(old_.head().first_position(block));
        symbols_.resize(block_.size());
        unpacker_.unpack(block_, symbols_);
        Symbol greatest = 0;
        for (const Symbol symbol : symbols_) greatest = std::max(greatest, symbol);
        if (greatest >= renamed_.size()) {
            throw damage(old_.path(), "a block holds a value that its head does not list");
        }
        if (renamed_ != identity(renamed_.size())) {
            for (Symbol& symbol : symbols_) symbol = renamed_[symbol];
        }
        loaded_ = block;
    }

    const SectorReader& old_;
    File file_;
    BlockDecoder decoder_;
    SymbolBlock block_;
    Unpacker<Symbol> unpacker_;
    std::vector<Symbol> renamed_;  // The new symbol of each old one.
    std::optional<std::uint64_t> loaded_;
    std::vector<Symbol> symbols_;
    std::vector<Symbol> run_;
    std::uint64_t block_digest_ = 0;
    std::uint64_t digest_ = 0;
};

/// Codes the blocks of a new file. For one thread.
class Recoder {
public:
    Recoder(const Board& board, const SectorReader& old, const SectorHead& head, const Model& model)
        : old_(old),
          head_(head),
          model_(model),
          reader_(board, old, head),
          block_(head.summary.counts.size()),
          decoded_(block_),
          zstd_(head.level),
          decoder_(board, old.index().layout()) {
        if (head.method == Method::modelled) modelled_.emplace(board, old.index().layout());
    }

    /// The block with its checksum; nothing if the sector is derived.
    Bytes code(std::uint64_t block) {
        const Run run{old_.index(), head_.first_position(block), head_.positions_in(block)};
        const std::span<const Symbol> symbols = reader_.read(run.first, run.size);
        block_.assign(symbols);
        const std::uint64_t digest = block_.digest(run.first);
        digest_ += digest;
        if (head_.derived) return {};

        Bytes bytes = modelled_ ? modelled_->encode(model_, run, symbols) : zstd_.encode(block_);
        const bool decodes = modelled_ ? decoder_.decode(bytes, model_, run, decoded_)
                                       : decoder_.decode(bytes, run.size, decoded_);
        seal(bytes, head_.seed(block));
        if (!decodes || decoded_.digest(run.first) != digest ||
            bytes.size() > head_.largest_block()) {
            throw Error(old_.path().string() +
                        ": a new block does not read back; the file is kept");
        }
        return bytes;
    }

    [[nodiscard]] std::uint64_t old_digest() const { return reader_.digest(); }
    [[nodiscard]] std::uint64_t new_digest() const { return digest_; }

private:
    const SectorReader& old_;
    const SectorHead& head_;
    const Model& model_;
    SymbolReader reader_;
    SymbolBlock block_;
    SymbolBlock decoded_;
    BlockEncoder zstd_;
    std::optional<ModelCoder> modelled_;
    BlockDecoder decoder_;
    std::uint64_t digest_ = 0;
};

/// Unlike `head.blocks()`, this also counts those of a derived sector, which are not stored.
std::uint64_t count_blocks(const SectorHead& head) {
    return ((head.summary.positions - 1) >> head.block_shift) + 1;
}

/// The nth block of a sample. Steps of the golden ratio spread a sample of any size evenly.
std::uint64_t scattered_block(const SectorHead& head, std::uint64_t n) {
    return static_cast<std::uint32_t>(n * 0x9E3779B9) * head.blocks() >> 32;
}

void learn(const Board& board, const SectorReader& old, const SectorHead& head, Model& model) {
    const std::uint64_t samples =
        std::min(2 * head.blocks(), std::clamp<std::uint64_t>(head.blocks() / 48, 96, 2048));
    constexpr std::uint64_t stages = 5;
    SymbolReader reader(board, old, head);
    ModelCoder coder(board, old.index().layout());
    FineWeights weights;
    for (std::uint64_t sample = 0; sample < samples; ++sample) {
        const std::uint64_t block = scattered_block(head, sample);
        const Run run{old.index(), head.first_position(block), head.positions_in(block)};
        coder.learn(model, run, reader.read(run.first, run.size),
                    static_cast<int>(1 + stages * sample / samples), weights);
    }
    model.adopt(weights);
}

/// The bytes that the file's blocks and their sizes would take, judged by a few.
std::uint64_t estimate(const Board& board, const SectorReader& old, const SectorHead& head,
                       const Model& model, std::uint64_t samples) {
    samples = std::min(samples, head.blocks());
    Recoder recoder(board, old, head, model);
    std::uint64_t bytes = 0;
    for (std::uint64_t n = 0; n < samples; ++n) {
        const std::uint64_t block = samples == head.blocks() ? n : scattered_block(head, n);
        bytes += recoder.code(block).size() + sizeof(std::uint32_t);
    }
    return bytes * head.blocks() / samples;
}

/// Learns a model for a head that is set for zstd, and changes the head if the model does better.
void try_model(const Board& board, const SectorReader& old, SectorHead& head, Model& model) {
    if (head.summary.counts.size() == 1) return;
    SectorHead modelled = head;
    modelled.method = Method::modelled;
    modelled.level = 0;
    modelled.block_shift = SectorHead::min_block_shift;
    learn(board, old, modelled, model);
    modelled.model = store_weights(model);

    // The time that a block takes to decode follows its bytes, so plain sectors get longer ones.
    constexpr std::uint64_t short_block = 100;
    const std::uint64_t bytes = estimate(board, old, modelled, model, 64);
    while (modelled.block_shift < largest_block_shift && bytes < short_block * modelled.blocks()) {
        ++modelled.block_shift;
    }
    // In a sector of many bytes the model always wins, and a sample this small could mislead.
    constexpr std::uint64_t many_bytes = 1 << 20;
    if (bytes > many_bytes || modelled.model.size() + estimate(board, old, modelled, model, 32) <
                                  estimate(board, old, head, model, 32)) {
        head = modelled;
    }
}

void write(const SectorStore& store, const SectorReader& old, const SectorHead& head,
           const Model& model, int threads) {
    SectorWriter writer(store.folder(), head);
    if (head.derived && head.distances == old.head().distances)
        return writer.commit(old.head().digest);

    std::deque<Recoder> recoders;
    for (int thread = 0; thread < threads; ++thread)
        recoders.emplace_back(store.rules().board, old, head, model);
    const std::uint64_t blocks_a_task = std::max(1, (1 << 17) >> head.block_shift);
    const std::uint64_t batch = 64 * blocks_a_task * threads;
    for (std::uint64_t first = 0; first < count_blocks(head); first += batch) {
        std::vector<Bytes> blocks(std::min(batch, count_blocks(head) - first));
        parallel_for(
            threads, (blocks.size() - 1) / blocks_a_task + 1, [&](std::size_t task, int thread) {
                const auto end = std::min<std::size_t>(blocks.size(), (task + 1) * blocks_a_task);
                for (std::size_t i = task * blocks_a_task; i < end; ++i) {
                    blocks[i] = recoders[thread].code(first + i);
                }
            });
        if (!head.derived) writer.append(blocks);
    }
    std::uint64_t old_digest = 0;
    std::uint64_t new_digest = 0;
    for (const Recoder& recoder : recoders) {
        old_digest += recoder.old_digest();
        new_digest += recoder.new_digest();
    }
    if (old_digest != old.head().digest) throw damage(old.path(), "its values fail their checksum");
    writer.commit(new_digest);
}

}  // namespace

SectorSummary values_only(const SectorSummary& summary, const SectorIndex& index) {
    SectorSummary merged{summary.sector, {}, summary.positions};
    for (const ValueCount& count : summary.counts) {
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

bool recode(const SectorStore& store, const SectorReader& old, Coding coding, int threads) {
    SectorHead head;
    head.fingerprint = old.head().fingerprint;
    head.distances = store.manifest().distances;
    head.summary =
        head.distances ? old.head().summary : values_only(old.head().summary, old.index());
    head.derived = coding.derived;
    head.level = coding.level;
    head.block_shift = zstd_block_shift(head);
    Model model(head.values());
    if (coding.method == Method::modelled) {
        head.level = fallback_level;
        try_model(store.rules().board, old, head, model);
    }
    if (coding_of(head) == coding_of(old.head()) && head.distances == old.head().distances)
        return false;
    write(store, old, head, model, threads);
    return true;
}

}  // namespace moulin
