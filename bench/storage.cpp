// Block coding and probes. MOULIN_BENCH_DB names the database; without it, a few endgames are
// solved.

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <string>

#include "analysis/data/sampling.hpp"
#include "analysis/rating.hpp"
#include "db/format/manifest.hpp"
#include "db/format/sector_reader.hpp"
#include "db/storage/file.hpp"
#include "game/moves.hpp"
#include "game/variants.hpp"
#include "solver/solve.hpp"

namespace moulin {
namespace {

namespace fs = std::filesystem;

class Endgames {
public:
    Endgames() {
        SolveOptions options;
        options.job.folder = folder;
        options.max_stones = 9;
        solve(variant_rules("nine"), options);
    }
    Endgames(const Endgames&) = delete;
    Endgames& operator=(const Endgames&) = delete;
    ~Endgames() { fs::remove_all(folder); }

    const fs::path folder =
        fs::temp_directory_path() / ("moulin-bench-" + std::to_string(::getpid()));
};

fs::path database_folder() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here changes the environment.
    if (const char* named = std::getenv("MOULIN_BENCH_DB")) return named;
    static const Endgames endgames;
    return endgames.folder;
}

/// Each board of the sectors is as likely as any other. It opens them all, and reads no block.
std::vector<Position> random_boards(const Database& database, const std::vector<Sector>& sectors,
                                    std::size_t count) {
    std::vector<std::uint64_t> ends;
    ends.reserve(sectors.size());
    for (const Sector sector : sectors) {
        ends.push_back((ends.empty() ? 0 : ends.back()) + database.summary(sector).positions);
    }
    Random random(1);
    std::vector<Position> positions(count);
    for (Position& position : positions) {
        const auto found = std::upper_bound(ends.begin(), ends.end(), random.below(ends.back()));
        position = random_position(database.rules().board, sectors[found - ends.begin()], random);
    }
    return positions;
}

std::vector<Position> random_positions(const Database& database, std::size_t count) {
    return random_boards(database, select_sectors(database), count);
}

/// Holds what one probe or rating needs, and next to nothing for the one after.
constexpr std::size_t cold_cache = 1 << 20;

template <class Probe>
void probe_each(benchmark::State& state, const std::vector<Position>& positions, Probe probe) {
    std::size_t next = 0;
    for ([[maybe_unused]] auto step : state) {
        benchmark::DoNotOptimize(probe(positions[next]));
        next = next + 1 == positions.size() ? 0 : next + 1;
    }
}

/// Boards of six stones against six, or of the largest endgame.
std::vector<Position> endgame_positions(const Database& database, std::size_t count) {
    const Sector six{6, 6, 0, 0};
    const Sector sector = database.is_solved(six) ? six : select_sectors(database).back();
    Random random(1);
    std::vector<Position> positions(count);
    for (Position& position : positions) {
        position = random_position(database.rules().board, sector, random);
    }
    return positions;
}

void probe_cached(benchmark::State& state, decltype(random_positions)* choose) {
    const Database database(database_folder(), std::size_t{1} << 30);
    const std::vector<Position> positions = choose(database, 1000);
    benchmark::DoNotOptimize(database.lookup(positions));
    probe_each(state, positions, [&](const Position& each) { return database.lookup(each); });
}

void probe_cold(benchmark::State& state) {
    const Database database(database_folder(), cold_cache);
    probe_each(state, random_positions(database, state.max_iterations),
               [&](const Position& each) { return database.lookup(each); });
}

void rate_cold(benchmark::State& state) {
    const Database database(database_folder(), cold_cache);
    probe_each(state, random_positions(database, state.max_iterations),
               [&](const Position& each) { return rate_moves(database, each); });
}

int stones_in_hand(Sector sector) {
    return sector.hand_mover + sector.hand_opponent;
}

/// None if no such sector is solved. So too below.
std::vector<Position> boards_of_ply(const Database& database, int in_hand, std::size_t count) {
    std::vector<Sector> sectors = select_sectors(database);
    std::erase_if(sectors, [&](Sector sector) { return stones_in_hand(sector) != in_hand; });
    return sectors.empty() ? std::vector<Position>() : random_boards(database, sectors, count);
}

/// From games in which both sides keep their value, by moves chosen at random. Such positions are
/// more even than random boards, which changes how much a search can cut.
std::vector<Position> games_at_ply(const Database& database, int in_hand, std::size_t count) {
    const Position start = start_position(database.rules());
    if (!database.is_solved(sector_of(start))) return {};
    Random random(1);
    std::vector<Position> positions(count, start);
    for (Position& position : positions) {
        while (stones_in_hand(sector_of(position)) > in_hand) {
            std::vector<Move> moves = legal_moves(database.rules(), position);
            if (moves.empty()) break;
            random.shuffle(moves);
            const Outcome outcome = database.lookup(position).outcome;
            position = after(position, *std::ranges::find_if(moves, [&](const Move& move) {
                                 return database.lookup(after(position, move)).outcome == -outcome;
                             }));
        }
    }
    return positions;
}

/// The argument is the stones in both hands. Each rating has a new handle, so it reads the heads of
/// its sectors too.
void rate_cold_at_ply(benchmark::State& state, decltype(boards_of_ply)* choose) {
    static const Database chooser(database_folder(), std::size_t{1} << 30);
    const std::vector<Position> positions =
        choose(chooser, static_cast<int>(state.range(0)), state.max_iterations);
    if (positions.empty()) return state.SkipWithError("this needs a whole database");
    std::vector<double> times;
    for ([[maybe_unused]] auto step : state) {
        const Database database(database_folder());
        const auto started = std::chrono::steady_clock::now();
        benchmark::DoNotOptimize(rate_moves(database, positions[times.size()]));
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
        state.SetIterationTime(times.emplace_back(taken.count()));
    }
    std::ranges::sort(times);
    state.counters["median_ms"] = 1000 * times[times.size() / 2];
    state.counters["worst_ms"] = 1000 * times.back();
}

void over_plies(benchmark::internal::Benchmark* runs) {
    runs->DenseRange(0, 9)->Iterations(41)->UseManualTime()->Unit(benchmark::kMillisecond);
}

/// Each batch has a new handle, so its cache is cold.
void probe_batch(benchmark::State& state) {
    const Database database(database_folder());
    const std::vector<Position> positions = endgame_positions(database, 1'000'000);
    for ([[maybe_unused]] auto step : state) {
        benchmark::DoNotOptimize(Database(database.folder()).lookup(positions));
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(positions));
}

BENCHMARK(probe_batch)->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(probe_cached, any_sector, random_positions)->Iterations(200'000);
BENCHMARK_CAPTURE(probe_cached, one_sector, endgame_positions)->Iterations(200'000);
BENCHMARK(probe_cold)->Iterations(5000)->Unit(benchmark::kMicrosecond);
BENCHMARK(rate_cold)->Iterations(500)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(rate_cold_at_ply, boards, boards_of_ply)->Apply(over_plies);
BENCHMARK_CAPTURE(rate_cold_at_ply, games, games_at_ply)->Apply(over_plies);

/// Some blocks from all over the sector with the largest file, which is the hardest to code.
struct Blocks {
    static constexpr std::size_t count = 64;

    Blocks() {
        const File file(reader.path());
        for (std::size_t n = 0; n < count; ++n) {
            const std::uint64_t block = n * reader.head().blocks() / count;
            SymbolBlock& each = packed.emplace_back(reader.values().size());
            reader.read_block(file, block, decoder, each);
            runs.push_back({reader.index(), reader.head().first_position(block), each.size()});
            symbols.emplace_back();
            for (std::size_t i = 0; i < each.size(); ++i) symbols.back().push_back(each[i]);
        }
    }

    [[nodiscard]] Sector largest() const {
        const std::vector<Sector> sectors = select_sectors(database);
        return *std::max_element(sectors.begin(), sectors.end(), [&](Sector a, Sector b) {
            return database.summary(a).bytes < database.summary(b).bytes;
        });
    }

    /// Times encode(n) on each block in turn, or decode(bytes, n) on what that gives.
    template <class Encode, class Decode>
    void time(benchmark::State& state, bool decoding, Encode encode, Decode decode) const {
        std::vector<Bytes> coded;
        double bytes = 0;
        double positions = 0;
        for (std::size_t n = 0; n < count; ++n) {
            bytes += static_cast<double>(coded.emplace_back(encode(n)).size());
            positions += static_cast<double>(runs[n].size);
        }
        std::size_t n = 0;
        for ([[maybe_unused]] auto step : state) {
            benchmark::DoNotOptimize(decoding ? decode(coded[n], n) : !encode(n).empty());
            n = (n + 1) % count;
        }
        state.counters["bits_a_position"] = 8 * bytes / positions;
        state.counters["positions"] = {positions / count,
                                       benchmark::Counter::kIsIterationInvariantRate};
    }

    const Database database{database_folder()};
    const Layout layout{database.rules().board};
    const SectorReader reader{
        FolderStorage(database.folder()), fingerprint(database.rules()), {layout, largest()}};
    BlockDecoder decoder{database.rules().board, layout};
    std::vector<Run> runs;
    std::vector<SymbolBlock> packed;
    std::vector<std::vector<Symbol>> symbols;
};

Blocks& sample_blocks() {
    static Blocks blocks;
    return blocks;
}

void block_zstd(benchmark::State& state, bool decoding) {
    Blocks& blocks = sample_blocks();
    BlockEncoder encoder(static_cast<int>(state.range(0)));
    SymbolBlock decoded = blocks.packed.front();
    blocks.time(
        state, decoding, [&](std::size_t n) { return encoder.encode(blocks.packed[n]); },
        [&](ByteView bytes, std::size_t n) {
            return blocks.decoder.decode(bytes, blocks.runs[n].size, decoded);
        });
}

/// It learns from the blocks that it codes, so its bits are a little fewer than a file's.
void block_modelled(benchmark::State& state, bool decoding) {
    Blocks& blocks = sample_blocks();
    ModelCoder coder(blocks.database.rules().board, blocks.layout);
    Model model(blocks.reader.values());
    FineWeights weights;
    for (std::size_t n = 0; n < Blocks::count; ++n) {
        coder.learn(model, blocks.runs[n], blocks.symbols[n], 3, weights);
    }
    model.adopt(weights);
    SymbolBlock decoded = blocks.packed.front();
    blocks.time(
        state, decoding,
        [&](std::size_t n) { return coder.encode(model, blocks.runs[n], blocks.symbols[n]); },
        [&](ByteView bytes, std::size_t n) {
            return blocks.decoder.decode(bytes, model, blocks.runs[n], decoded);
        });
}

BENCHMARK_CAPTURE(block_zstd, encode, false)->Arg(1)->Arg(9)->Arg(13)->Arg(16)->Arg(19);
BENCHMARK_CAPTURE(block_zstd, decode, true)->Arg(1)->Arg(19);
BENCHMARK_CAPTURE(block_modelled, encode, false);
BENCHMARK_CAPTURE(block_modelled, decode, true);

}  // namespace
}  // namespace moulin
