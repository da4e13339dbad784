#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "db/error.hpp"
#include "game/rules.hpp"

/// Errors that a job's settings can mend. They carry the figures; the caller words the remedy.
namespace moulin {

/// Rounded up.
[[nodiscard]] constexpr std::uint64_t mebibytes(std::uint64_t bytes) {
    return (bytes + (1 << 20) - 1) >> 20;
}

class MemoryShortage : public Error {
public:
    MemoryShortage(std::uint64_t needed, std::uint64_t budget)
        : Error("the job needs up to " + std::to_string(mebibytes(needed)) +
                " MiB of memory, and " + std::to_string(budget >> 20) + " MiB are to be had here"),
          needed_(needed),
          budget_(budget) {}

    /// A budget that will do, in bytes.
    [[nodiscard]] std::uint64_t needed() const { return needed_; }
    [[nodiscard]] std::uint64_t budget() const { return budget_; }

private:
    std::uint64_t needed_;
    std::uint64_t budget_;
};

class DiskShortage : public DatabaseError {
public:
    DiskShortage(const std::filesystem::path& folder, std::uint64_t needed, std::uint64_t free)
        : DatabaseError(Fault::io, folder,
                        "the disk has " + std::to_string(free >> 20) +
                            " MiB free, and this solve should need about " +
                            std::to_string(mebibytes(needed)) + " MiB") {}
};

/// Within `Job::file_wait`, a rank has not come to see what the coordinator sees in the folder.
class FolderNotShared : public DatabaseError {
public:
    FolderNotShared(const std::filesystem::path& folder, int rank)
        : DatabaseError(
              Fault::io, folder,
              "rank " + std::to_string(rank) + " does not see the same folder as rank 0") {}
};

/// Within `Job::file_wait`, a file that another rank has written has not appeared.
class FileNotVisible : public DatabaseError {
public:
    explicit FileNotVisible(const std::filesystem::path& file)
        : DatabaseError(Fault::io, file, "it is solved, but has not appeared here") {}
};

/// A database with a move limit cannot do without its distances.
class DistancesNeeded : public InputError {
public:
    explicit DistancesNeeded(const Rules& rules)
        : InputError(std::string("dropping the distances is refused under ") +
                     (rules.move_limit ? "a move" : "an endgame") +
                     " limit: whether a win comes within " +
                     std::to_string(rules.move_limit ? *rules.move_limit : *rules.endgame_limit) +
                     " plies depends on its distance"),
          has_endgame_limit(rules.endgame_limit) {}

    bool has_endgame_limit;
};

}  // namespace moulin
