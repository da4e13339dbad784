// The input takes the place of one file in a copy of a small database. Its checksums are made to
// hold first, or nothing behind them would ever be reached.

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "db/database.hpp"
#include "db/format/manifest.hpp"
#include "db/format/sector_reader.hpp"
#include "indexing/sector_index.hpp"
#include "tests/fuzz/harness.hpp"

namespace moulin::fuzz {
namespace {

namespace fs = std::filesystem;

struct Copy {
    Copy() { fs::copy(MOULIN_GOLDEN, folder); }
    ~Copy() { fs::remove_all(folder); }

    fs::path folder = fs::temp_directory_path() / ("moulin-fuzz-" + std::to_string(::getpid()));
};

template <class Word>
std::size_t field(const Bytes& file, std::size_t offset) {
    Word word = 0;
    std::memcpy(&word, &file[offset], sizeof word);
    return word;
}

void write(const fs::path& path, const Bytes& file) {
    std::ofstream(path, std::ios::binary)
        .write(reinterpret_cast<const char*>(file.data()), std::ssize(file));
}

/// Follows the layout in docs/format.md. A head that is too short for its numbers stays as it is.
void mend_checksums(Bytes& file, Sector sector, std::uint64_t positions) {
    SectorHead head;
    head.summary = {sector, {}, positions};
    head.distances = (file[14] & 1) == 0;
    head.derived = (file[14] & 2) != 0;
    head.block_shift = std::min<int>(file[15], SectorHead::max_block_shift);
    head.fingerprint = field<std::uint64_t>(file, 16);
    head.method = static_cast<Method>(file[44]);
    const std::size_t sizes = SectorHead::fixed_size + 27 * field<std::uint32_t>(file, 40);
    std::size_t end = sizes + 4 * head.blocks() + field<std::uint32_t>(file, 46);
    if (end + 8 > file.size()) return;

    Bytes mended(file.begin(), file.begin() + end);
    seal(mended, 0);
    for (std::uint64_t number = 0; number < head.blocks(); ++number) {
        const std::size_t size = field<std::uint32_t>(file, sizes + 4 * number);
        if (size < 8 || size > 1 << 16) break;
        file.resize(std::max(file.size(), mended.size() + size));
        Bytes block(&file[mended.size()], &file[mended.size() + size - 8]);
        seal(block, head.seed(number));
        mended.insert(mended.end(), block.begin(), block.end());
    }
    file = mended;
}

}  // namespace

void run(std::string_view input) {
    static const Copy copy;
    static const Database golden(MOULIN_GOLDEN);
    static const Layout layout(golden.rules().board);
    if (input.size() < SectorHead::fixed_size) return;
    Bytes file(input.begin(), input.end());
    const Sector sector{file[10], file[11], file[12], file[13]};
    if (!golden.graph().contains(sector)) return;

    const SectorIndex index(layout, sector);
    mend_checksums(file, sector, index.size());
    const fs::path path = sector_path(copy.folder, sector);
    write(path, file);
    std::vector<Position> positions;
    for (std::uint64_t at = 0; at < index.size(); at += 1 + index.size() / 16) {
        positions.push_back(index.position(at));
    }
    const Database database(copy.folder);
    if_accepted<DatabaseError>([&] { return database.lookup(positions); },
                               [](const std::vector<Value>& values) {
                                   for (const auto [outcome, distance] : values) {
                                       require(outcome >= Outcome::loss && outcome <= Outcome::win);
                                       require(outcome != Outcome::draw || distance == 0);
                                   }
                               });
    fs::copy_file(sector_path(MOULIN_GOLDEN, sector), path, fs::copy_options::overwrite_existing);
}

}  // namespace moulin::fuzz
