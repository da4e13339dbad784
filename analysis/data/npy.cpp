#include "analysis/data/npy.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <string>

#include "analysis/data/move_values.hpp"
#include "analysis/lookahead.hpp"

namespace moulin {
namespace {

/// Writes a structured array of one dimension, in version 1.0 of the format.
class NpyWriter {
public:
    /// The head names the number of rows, so that must be known. So must any further fields.
    NpyWriter(std::uint64_t rows, const ByteSink& write, const std::string& more_fields = "")
        : write_(write) {
        constexpr std::string_view magic{"\x93NUMPY\x01\x00", 8};
        constexpr std::size_t alignment = 64;
        std::string head = fmt::format(
            "{{'descr': [('mover', '<u4'), ('opponent', '<u4'), ('hand_mover', '|u1'), "
            "('hand_opponent', '|u1'), ('value', '|i1'), ('distance', '<i2'){}], "
            "'fortran_order': False, 'shape': ({},)}}",
            more_fields, rows);
        const std::size_t unpadded = magic.size() + sizeof(std::uint16_t) + head.size() + 1;
        head.append((alignment - unpadded % alignment) % alignment, ' ') += '\n';
        for (const char letter : magic) put(letter);
        put(static_cast<std::uint16_t>(head.size()));
        for (const char letter : head) put(letter);
    }

    void add(const Position& position, const Evaluation& evaluation) {
        put(position.mover.stones.bits(), position.opponent.stones.bits(),
            static_cast<std::uint8_t>(position.mover.in_hand),
            static_cast<std::uint8_t>(position.opponent.in_hand),
            static_cast<std::int8_t>(evaluation.outcome),
            static_cast<std::int16_t>(evaluation.distance.value_or(-1)));
    }

    /// A field of `width` numbers: one for each move, and then -1.
    template <class Number, class Get>
    void add_each(std::span<const ValuedMove> moves, std::size_t width, Get get) {
        for (const ValuedMove& move : moves) put(static_cast<Number>(get(move)));
        for (std::size_t i = moves.size(); i < width; ++i) put(Number{-1});
    }

    void flush() { write_(ByteView(buffer_).first(std::exchange(used_, 0))); }

private:
    static_assert(std::endian::native == std::endian::little);

    template <class... Fields>
    void put(Fields... fields) {
        constexpr std::size_t size = (sizeof fields + ...);
        if (used_ + size > buffer_.size()) flush();
        std::uint8_t* next = &buffer_[used_];
        ((std::memcpy(next, &fields, sizeof fields), next += sizeof fields), ...);
        used_ += size;
    }

    const ByteSink& write_;
    Bytes buffer_ = Bytes(std::size_t{1} << 20);
    std::size_t used_ = 0;
};

/// `Number` holds the number of every move under the database's rules.
template <class Number>
void export_moves(const Database& database, const SampleOptions& options, const ByteSink& write) {
    const SampleWithMoves drawn(database, options);
    const std::size_t width = drawn.most_moves();
    NpyWriter writer(options.count, write,
                     fmt::format(", ('moves', '<i{0}', ({1},)), ('move_values', '|i1', ({1},)), "
                                 "('move_distances', '<i2', ({1},))",
                                 sizeof(Number), width));
    drawn.for_each([&](const Position& position, const Evaluation& evaluation, auto moves) {
        writer.add(position, evaluation);
        writer.add_each<Number>(moves, width, [](auto& each) { return move_number(each.move); });
        writer.add_each<std::int8_t>(moves, width,
                                     [](auto& each) { return each.evaluation.outcome; });
        writer.add_each<std::int16_t>(
            moves, width, [](auto& each) { return each.evaluation.distance.value_or(-1); });
    });
    writer.flush();
}

}  // namespace

std::uint64_t export_sector(const Database& database, Sector sector, const ByteSink& write) {
    require_sector(database, sector);
    const std::uint64_t rows = database.summary(sector).classes();
    std::optional<Database> held;
    if (database.search_depth(sector) > 0) {
        held = database.with_sectors_in_memory({&sector, 1}, default_sector_memory);
    }
    NpyWriter writer(rows, write);
    held.value_or(database).for_each_class(sector, [&](auto positions, auto values) {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            writer.add(positions[i], detail::from_lookup(database, positions[i], values[i]));
        }
    });
    writer.flush();
    return rows;
}

void export_sample(const Database& database, const SampleOptions& options, bool with_moves,
                   const ByteSink& write) {
    if (with_moves) {
        const bool one_victim = database.rules().captures == Captures::one;
        (one_victim ? export_moves<std::int16_t> : export_moves<std::int64_t>)(database, options,
                                                                               write);
        return;
    }
    NpyWriter writer(options.count, write);
    sample(database, options, [&](const Position& position, const Evaluation& evaluation) {
        writer.add(position, evaluation);
    });
    writer.flush();
}

}  // namespace moulin
