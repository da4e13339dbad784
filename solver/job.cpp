#include "solver/job.hpp"

#include "db/file.hpp"
#include "db/manifest.hpp"
#include "game/error.hpp"
#include "solver/machine.hpp"

namespace moulin {
namespace fs = std::filesystem;
namespace {

bool is_ours(const fs::path& name) {
    return name.extension() == ".mdb" || name == manifest_path({});
}

}  // namespace

int Job::thread_count() const {
    if (threads && (*threads < 1 || *threads > max_threads)) {
        throw InputError("the number of threads must be from 1 to " + std::to_string(max_threads));
    }
    return threads ? *threads : usable_threads();
}

void remove_leftovers(const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == AtomicFile::suffix && is_ours(entry.path().stem())) {
            fs::remove(entry.path());
        }
    }
}

std::uint64_t database_bytes(const fs::path& folder) {
    std::uint64_t bytes = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (is_ours(entry.path().filename()) && entry.is_regular_file()) bytes += entry.file_size();
    }
    return bytes;
}

}  // namespace moulin
