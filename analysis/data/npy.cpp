#include "analysis/data/npy.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>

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

    /// A field with a number for each move of the row, and then -1.
    template <class Number, class Get>
    void add_each(const SampleRow& row, Get get) {
        for (const detail::Prospect& move : row.moves) put(static_cast<Number>(get(move)));
        for (std::size_t i = row.moves.size(); i < row.most_moves; ++i) put(Number{-1});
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

void export_sample(const Database& database, const SampleOptions& options, const ByteSink& write) {
    const bool one_victim = database.rules().captures == Captures::one;
    const auto writer_for = [&](std::size_t most_moves) {
        const std::string fields = fmt::format(
            ", ('moves', '<i{0}', ({1},)), ('move_values', '|i1', ({1},)), "
            "('move_distances', '<i2', ({1},))",
            one_victim ? 2 : 8, most_moves);
        return NpyWriter(options.count, write, options.with_moves ? fields : "");
    };
    std::optional<NpyWriter> writer;  // Its head waits for the first row.
    sample(database, options, [&](const SampleRow& row) {
        if (!writer) writer.emplace(writer_for(row.most_moves));
        writer->add(row.position, row.evaluation);
        const auto number = [](auto& each) { return move_number(each.move); };
        if (one_victim) writer->add_each<std::int16_t>(row, number);
        if (!one_victim) writer->add_each<std::int64_t>(row, number);
        writer->add_each<std::int8_t>(row, [](auto& each) { return each.evaluation.outcome; });
        writer->add_each<std::int16_t>(
            row, [](auto& each) { return each.evaluation.distance.value_or(-1); });
    });
    if (!writer) writer.emplace(writer_for(0));
    writer->flush();
}

}  // namespace moulin
