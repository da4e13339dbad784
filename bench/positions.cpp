// What is done for single positions: the index, its inverse, and move generation.

#include <benchmark/benchmark.h>

#include <random>
#include <vector>

#include "game/moves.hpp"
#include "game/variants.hpp"
#include "indexing/sector_index.hpp"

namespace moulin {
namespace {

constexpr Sector sliding{7, 7, 0, 0};
constexpr Sector placing{5, 5, 4, 4};
constexpr Sector flying{3, 6, 0, 0};

/// Seeded random positions of one sector of `nine`, with their indices.
struct Sample {
    static constexpr std::size_t size = 1 << 12;

    explicit Sample(Sector sector) : index(layout, sector) {
        std::mt19937_64 random(1);
        for (std::size_t i = 0; i < size; ++i) {
            numbers.push_back(random() % index.size());
            positions.push_back(index.position(numbers.back()));
        }
    }

    Rules rules = variant_rules("nine");
    Layout layout{rules.board};
    SectorIndex index;
    std::vector<std::uint64_t> numbers;
    std::vector<Position> positions;
};

void index_of_position(benchmark::State& state) {
    const Sample sample(sliding);
    std::size_t i = 0;
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(sample.index.index(sample.positions[i++ % Sample::size]));
    }
}
BENCHMARK(index_of_position);

void position_of_index(benchmark::State& state) {
    const Sample sample(sliding);
    std::size_t i = 0;
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(sample.index.position(sample.numbers[i++ % Sample::size]));
    }
}
BENCHMARK(position_of_index);

void moves(benchmark::State& state, Sector sector) {
    const Sample sample(sector);
    std::vector<Move> found;
    std::size_t i = 0;
    for ([[maybe_unused]] auto _ : state) {
        legal_moves(sample.rules, sample.positions[i++ % Sample::size], found);
        benchmark::DoNotOptimize(found.data());
    }
}
BENCHMARK_CAPTURE(moves, placing, placing);
BENCHMARK_CAPTURE(moves, sliding, sliding);
BENCHMARK_CAPTURE(moves, flying, flying);

}  // namespace
}  // namespace moulin
