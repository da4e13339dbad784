#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "db/error.hpp"

/// Errors that a job's settings can mend. They carry the figures; the caller words the remedy.
namespace moulin {

/// Rounded up.
[[nodiscard]] constexpr std::uint64_t mebibytes(std::uint64_t bytes) {
    return (bytes + (1 << 20) - 1) >> 20;
}

class MemoryShortage : public Error {
public:
    MemoryShortage(std::uint64_t enough, std::uint64_t offered)
        : Error("the job needs up to " + std::to_string(mebibytes(enough)) +
                " MiB of memory, and " + std::to_string(offered >> 20) + " MiB are to be had here"),
          needed(enough),
          budget(offered) {}

    std::uint64_t needed;  ///< A budget that will do, in bytes.
    std::uint64_t budget;
};

class DiskShortage : public DatabaseError {
public:
    DiskShortage(const std::filesystem::path& folder, std::uint64_t needed, std::uint64_t free)
        : DatabaseError(Fault::io, folder,
                        "the disk has " + std::to_string(free >> 20) +
                            " MiB free, and this solve should need about " +
                            std::to_string(mebibytes(needed)) + " MiB") {}
};

/// Within `Job::file_wait`, a rank has not come to see what another has put in the folder.
class NotVisible : public DatabaseError {
public:
    NotVisible(const std::filesystem::path& path, const std::string& problem)
        : DatabaseError(Fault::io, path, problem) {}
};

}  // namespace moulin
