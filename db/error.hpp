#pragma once

#include <cstdint>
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

/// What would mend a fault. Each program that shows the error puts this in its own words.
struct Remedy {
    enum class Action : std::uint8_t {
        none,
        create,           ///< Solve a game into the folder.
        finish,           ///< Go on with the folder's solve.
        repair,           ///< Rebuild the sectors that fail their checksums.
        repair_manifest,  ///< The same, with the rules given anew.
        replace_file,     ///< Delete the error's file, whose checksums hold, and solve it again.
        choose_again,     ///< Ask for other rules, or another folder.
        solve_elsewhere,  ///< Solve the same game in a new folder.
        upgrade,          ///< Install a later version.
        wait,             ///< Let the other writer end.
    };

    Action action = Action::none;
    std::filesystem::path folder{};  ///< The database that the action is for.
};

/// A fault in the data, as opposed to the request. Its text is the file's name and the problem.
class DatabaseError : public Error {
public:
    DatabaseError(Fault fault, std::filesystem::path file, const std::string& problem,
                  Remedy remedy = {});

    [[nodiscard]] Fault fault() const { return fault_; }
    /// The file or folder at fault.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const Remedy& remedy() const { return remedy_; }

private:
    Fault fault_;
    std::filesystem::path file_;
    Remedy remedy_;
};

/// The error for a sector's file that fails a check.
[[nodiscard]] DatabaseError damage(const std::filesystem::path& file, const std::string& problem);

/// The error for a system call that has failed with that `errno`. `action` follows "cannot".
[[nodiscard]] DatabaseError io_error(const std::filesystem::path& file, const std::string& action,
                                     int cause);

}  // namespace moulin
