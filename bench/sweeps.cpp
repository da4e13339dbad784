// The stages of a solve on one thread, for each kernel, beside a plain read of the same table.
// All rates are in bytes of the table, which are positions.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "game/variants.hpp"
#include "solver/sweep/sweep_context.hpp"

namespace moulin {
namespace {

/// 157 million positions: far more than the caches hold.
constexpr Sector sector{6, 6, 0, 0};

struct Bench {
    explicit Bench(const Kernel& kernel) : context(rules, layout, kernel, {}) {
        // No kernel's time depends on the values.
        std::ranges::fill(table.cells(), Cells<Byte>::draw);
    }

    const Rules rules = variant_rules("nine");
    const Layout layout{rules.board};
    SweepContext context;
    Table<Byte> table = context.new_table<Byte>(sector);
    Sweeper<Byte>& sweeper = context.sweeper<Byte>(0);
};

void ignore(std::uint32_t /*offset*/, std::span<const Byte> results) {
    benchmark::DoNotOptimize(results.data());
}

using Stage = void (*)(Bench&, int slab);

void read_memory(Bench& bench, int slab) {
    const std::span<const Byte> cells = bench.table.slab(slab);
    benchmark::DoNotOptimize(std::memchr(cells.data(), 0, cells.size()));
}

void turn_round(Bench& bench, int slab) {
    benchmark::DoNotOptimize(bench.sweeper.fetch_replies(bench.table, slab).data());
}

void dense_pass(Bench& bench, int slab) {
    const std::span<Byte> replies = bench.sweeper.fetch_replies(bench.table, slab);
    bench.context.kernel.weigh_settled(replies.data(), replies.size(), 0, Cells<Byte>::top);
    bench.sweeper.take_sum(bench.table, ignore);
}

void closing_mills(Bench& bench, int slab) {
    bench.sweeper.fetch_replies(bench.table, slab);
    bench.sweeper.take_best(bench.table, MoveKind::slide, MillRange(), ignore);
}

void run(benchmark::State& state, const Kernel& kernel, Stage stage) {
    Bench bench(kernel);
    const auto sweep = [&] {
        for (const int slab : bench.table.index().slabs()) stage(bench, slab);
    };
    sweep();  // This one also makes the shuffles.
    for ([[maybe_unused]] auto _ : state) sweep();
    state.SetBytesProcessed(state.iterations() *
                            static_cast<std::int64_t>(bench.table.index().size()));
}

[[maybe_unused]] const bool registered = [] {
    const auto add = [](const std::string& name, const Kernel& kernel, Stage stage) {
        benchmark::RegisterBenchmark(name.c_str(), run, kernel, stage)
            ->Unit(benchmark::kMillisecond);
    };
    add("sweep/read_memory", choose_kernel("portable"), read_memory);
    for (const Kernel& kernel : available_kernels()) {
        add(std::string("sweep/turn_round/") + kernel.name, kernel, turn_round);
        add(std::string("sweep/closing_mills/") + kernel.name, kernel, closing_mills);
        add(std::string("sweep/dense_pass/") + kernel.name, kernel, dense_pass);
    }
    return true;
}();

}  // namespace
}  // namespace moulin
