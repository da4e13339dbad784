#include "db/format/sector_head.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "db/codec/codec.hpp"
#include "db/error.hpp"

namespace moulin {
namespace {

constexpr std::uint64_t moulin_magic = 0x42444E494C554F4D;  // "MOULINDB"
constexpr std::size_t count_size = 27;
constexpr std::uint32_t max_values = 1 << 16;
constexpr std::uint32_t max_model_size = 1 << 24;
constexpr int max_distance = 32000;
constexpr unsigned values_only_flag = 1;
constexpr unsigned derived_flag = 2;

// The layout is given once, as calls of field(size in bytes, number), which reads or writes.
static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie");

auto field_reader(const std::uint8_t* next) {
    return [next](std::size_t size, auto& number) mutable {
        number = {};
        std::memcpy(static_cast<void*>(&number), next, size);
        next += size;
    };
}

auto field_writer(Bytes& bytes) {
    return [&bytes](std::size_t size, const auto& number) {
        bytes.resize(bytes.size() + size);
        std::memcpy(&bytes[bytes.size() - size], &number, size);
    };
}

/// The fields that a SectorHead has in another form, or not at all.
struct Framing {
    std::uint64_t magic = moulin_magic;
    int version = SectorHead::version;
    unsigned flags = 0;
    std::size_t values = 0;
    std::size_t model_size = 0;
};

void sector_fields(auto& field, auto& sector) {
    field(1, sector.mover);
    field(1, sector.opponent);
    field(1, sector.hand_mover);
    field(1, sector.hand_opponent);
}

void value_fields(auto& field, auto& value) {
    field(1, value.outcome);
    field(2, value.distance);
}

void fixed_fields(auto field, SectorHead& head, Framing& framing) {
    field(8, framing.magic);
    field(2, framing.version);
    sector_fields(field, head.summary.sector);
    field(1, framing.flags);
    field(1, head.block_shift);
    field(8, head.fingerprint);
    field(8, head.summary.positions);
    field(8, head.digest);
    field(4, framing.values);
    field(1, head.method);
    field(1, head.level);
    field(4, framing.model_size);
}

/// The lists must have their sizes.
void list_fields(auto field, SectorHead& head) {
    for (ValueCount& count : head.summary.counts) {
        value_fields(field, count.value);
        field(8, count.boards);
        field(8, count.classes);
        field(4, count.example.mover.stones);
        field(4, count.example.opponent.stones);
    }
    for (std::uint32_t& size : head.block_sizes) field(4, size);
    for (std::uint8_t& byte : head.model) field(1, byte);
}

/// Reads all that has a fixed place, and sizes the lists. The checksum comes later, so nothing
/// here may trust a number.
SectorHead read_fixed_part(const ReadableFile& file, std::uint64_t fingerprint,
                           const SectorIndex& index) {
    Bytes bytes(SectorHead::fixed_size);
    file.read(0, bytes);
    SectorHead head;
    Framing framing;
    fixed_fields(field_reader(bytes.data()), head, framing);
    const auto [magic, version, flags, values, model_size] = framing;
    if (magic != moulin_magic) throw damage(file.path(), "not a sector's file");
    if (version != SectorHead::version) {
        throw damage(file.path(), fmt::format("its format is version {}, and should be {}", version,
                                              SectorHead::version));
    }
    if (head.fingerprint != fingerprint) {
        throw damage(file.path(), "it belongs to a database with other rules");
    }
    if (head.summary.sector != index.sector()) {
        throw damage(file.path(), "it holds the sector " + to_string(head.summary.sector));
    }
    if (flags > (values_only_flag | derived_flag) || head.summary.positions != index.size() ||
        head.block_shift < SectorHead::min_block_shift ||
        head.block_shift > SectorHead::max_block_shift || values == 0 || values > max_values ||
        head.method > Method::modelled || model_size > max_model_size) {
        throw damage(file.path(), "a number in its head is out of range");
    }
    head.distances = (flags & values_only_flag) == 0;
    head.derived = (flags & derived_flag) != 0;
    head.summary.counts.resize(values, {.value = {}, .example = counts_of(index.sector())});
    head.model.resize(model_size);
    head.block_sizes.resize(head.blocks());
    return head;
}

bool is_valid(const ValueCount& count, const SectorIndex& index) {
    const auto [outcome, distance] = count.value;
    const Position& example = count.example;
    const PointSet board = index.layout().join(~SplitBits{0});
    return outcome >= Outcome::loss && outcome <= Outcome::win &&
           distance <= (outcome == Outcome::draw ? 0 : max_distance) &&
           sector_of(example) == index.sector() && board.contains(example.occupied()) &&
           (example.mover.stones & example.opponent.stones).empty();
}

}  // namespace

std::vector<Value> SectorHead::values() const {
    std::vector<ValueCount> counts = summary.counts;
    std::ranges::stable_sort(counts, std::greater(), &ValueCount::boards);
    std::vector<Value> values(counts.size());
    std::ranges::transform(counts, values.begin(), &ValueCount::value);
    return values;
}

std::size_t SectorHead::positions_in(std::uint64_t block) const {
    return std::min(first_position(block + 1), summary.positions) - first_position(block);
}

std::uint64_t SectorHead::seed(std::uint64_t block) const {
    const auto [mover, opponent, hand_mover, hand_opponent] = summary.sector;
    const std::uint64_t kind = mover | opponent << 4 | hand_mover << 8 | hand_opponent << 12 |
                               block_shift << 16 | (distances ? 0 : 1 << 24) |
                               static_cast<int>(method) << 25;
    return fingerprint ^ kind << 32 ^ block;
}

std::uint64_t SectorHead::content_checksum() const {
    Bytes bytes;
    const auto field = field_writer(bytes);
    sector_fields(field, summary.sector);
    for (const ValueCount& count : summary.counts) value_fields(field, count.value);
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), digest);
}

std::string sector_file(Sector sector) {
    return to_string(sector) + SectorHead::extension;
}

std::filesystem::path sector_path(const std::filesystem::path& folder, Sector sector) {
    return folder / sector_file(sector);
}

Bytes serialise(SectorHead head) {
    Framing framing{
        .flags = (head.distances ? 0 : values_only_flag) | (head.derived ? derived_flag : 0),
        .values = head.summary.counts.size(),
        .model_size = head.model.size()};
    head.block_sizes.resize(head.blocks());
    Bytes bytes;
    fixed_fields(field_writer(bytes), head, framing);
    list_fields(field_writer(bytes), head);
    seal(bytes, 0);
    return bytes;
}

std::uint64_t claimed_fingerprint(const ReadableFile& file) {
    constexpr std::uint64_t offset = 16;
    std::array<std::uint8_t, sizeof(std::uint64_t)> bytes{};
    file.read(offset, bytes);
    return std::bit_cast<std::uint64_t>(bytes);
}

SectorHead read_head(const ReadableFile& file, std::uint64_t fingerprint,
                     const SectorIndex& index) {
    const std::uint64_t file_size = file.size();
    SectorHead head = read_fixed_part(file, fingerprint, index);
    head.summary.bytes = file_size;
    const std::vector<ValueCount>& counts = head.summary.counts;
    const std::vector<std::uint32_t>& sizes = head.block_sizes;

    const std::uint64_t head_size = SectorHead::fixed_size + counts.size() * count_size +
                                    sizes.size() * sizeof(std::uint32_t) + head.model.size() +
                                    checksum_size;
    Bytes bytes(head_size);
    file.read(0, bytes);
    if (!unseal(bytes, 0)) throw damage(file.path(), "its head fails its checksum");
    list_fields(field_reader(&bytes[SectorHead::fixed_size]), head);
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (!is_valid(counts[i], index) ||
            (i > 0 && !better(counts[i].value, counts[i - 1].value))) {
            throw damage(file.path(), "its list of values is not valid");
        }
    }
    if (!sizes.empty() && std::ranges::max(sizes) > head.largest_block()) {
        throw damage(file.path(), "it lists a block that is too large");
    }
    if (const auto end = std::accumulate(sizes.begin(), sizes.end(), head_size); end != file_size) {
        throw damage(file.path(),
                     fmt::format("it has {} bytes, and should have {}", file_size, end));
    }
    return head;
}

}  // namespace moulin
