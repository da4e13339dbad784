#pragma once

#include <filesystem>
#include <string>

#include "game/error.hpp"

namespace moulin {

/// Programs read the fault; people read the text. The numbers never change.
enum class Fault : int {
    no_database = 1,   ///< The folder holds no database.
    not_solved = 2,    ///< The sector has no file yet.
    damaged = 3,       ///< A file fails a check, or belongs elsewhere.
    wrong_rules = 4,   ///< The database was made for other rules.
    newer_format = 5,  ///< A later version of moulin wrote it.
    no_distances = 6,  ///< The request needs distances, and the database holds values only.
    io = 7,            ///< The system refused to read or write.
    busy = 8,          ///< Another process is writing to the folder.
};

/// A fault in the data, as opposed to the request.
class DatabaseError : public Error {
public:
    DatabaseError(Fault fault, const std::filesystem::path& file, const std::string& problem)
        : Error(file.string() + ": " + problem), fault_(fault) {}

    [[nodiscard]] Fault fault() const { return fault_; }

private:
    Fault fault_;
};

/// The error for a sector's file that fails a check, with the remedy.
[[nodiscard]] inline DatabaseError damage(const std::filesystem::path& file,
                                          const std::string& problem) {
    return {Fault::damaged, file, "damaged: " + problem + "; `moulin solve --repair` rebuilds it"};
}

/// `purpose` completes "… needs distances".
[[nodiscard]] inline DatabaseError lacks_distances(const std::filesystem::path& folder,
                                                   const std::string& purpose) {
    return {Fault::no_distances, folder,
            purpose +
                " needs distances, and this database holds values only; solve the game "
                "again in another folder"};
}

}  // namespace moulin
