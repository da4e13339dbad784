#include "tools/server/folder_catalog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "db/folder_contents.hpp"
#include "db/format/manifest.hpp"
#include "game/text.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace fs = std::filesystem;
namespace {

/// The manifest alone decides the values. The times show that files were replaced, as by a repack;
/// they would not do alone, since copies keep them and some file systems round them.
std::string version_of(const fs::path& folder) {
    constexpr std::uintmax_t most_bytes = 1 << 16;  // Far more than any sound manifest has.
    const fs::path file = manifest_path(folder);
    std::error_code error;  // What cannot be read is left for the opening to report.
    const auto changed = [&](const fs::path& path) {
        return fs::last_write_time(path, error).time_since_epoch().count();
    };
    const std::string times = fmt::format("{} {} ", changed(file), changed(folder));
    std::string manifest(std::min(fs::file_size(file, error), most_bytes), '\0');
    if (error) return times;
    std::ifstream(file, std::ios::binary).read(manifest.data(), std::ssize(manifest));
    return times + manifest;
}

}  // namespace

FolderCatalog::Survey FolderCatalog::survey(std::size_t wanted,
                                            const std::optional<std::string>& name) {
    std::vector<fs::path> folders = options_.given() ? std::vector{place_} : find_databases(place_);
    std::stable_partition(folders.begin(), folders.end(), [&](const fs::path& folder) {
        return folder.filename() == standard_name_;
    });
    Survey found;
    if (folders.empty()) {
        found.faults.emplace_back(DatabaseError(Fault::no_database, place_, "no database yet"),
                                  Advice{"make one with", options_.solve_command()});
    }
    for (const fs::path& folder : folders) {
        if (found.offers.size() == wanted || (name && folder_title(folder) != *name)) continue;
        // Taken before the opening, so that a change during it is seen by the next call.
        const std::string version = version_of(folder);
        const std::lock_guard lock(mutex_);
        Folder& known = opened_[folder];
        if (known.version != version) known = open(folder, version);
        if (known.database) found.offers.push_back({folder_title(folder), *known.database});
        if (known.fault) found.faults.push_back(*known.fault);
    }
    // Databases whose folders have gone are closed.
    const std::lock_guard lock(mutex_);
    std::erase_if(opened_,
                  [&](const auto& old) { return !std::ranges::count(folders, old.first); });
    return found;
}

Database FolderCatalog::pick(const std::optional<std::string>& name) {
    const Survey named = survey(1, name);
    if (!named.offers.empty()) return named.offers.front().database;
    if (!named.faults.empty()) throw AdvisedError(named.faults.front());

    const Survey all = survey();
    if (all.offers.empty()) throw AdvisedError(all.faults.front());
    std::vector<std::string> names;
    for (const api::Offer& offer : all.offers) names.push_back(offer.name);
    throw InputError(fmt::format("there is no database {}; on offer are {}", in_quotes(*name),
                                 fmt::join(names, ", ")));
}

FolderCatalog::Folder FolderCatalog::open(const fs::path& folder, const std::string& version) {
    ++openings_;
    try {
        const Database database =
            options_.given() ? options_.open(cache_bytes_) : Database(folder, cache_bytes_);
        former_rules_.insert_or_assign(folder, database.rules());
        return {version, database, std::nullopt};
    } catch (const DatabaseError& error) {
        Advice advice = advice_for(error);
        // With --db alone, the usual advice would start a solve of the standard game.
        if (former_rules_.contains(folder) && error.remedy().action == Remedy::Action::create &&
            !advice.command.empty() && !holds_sectors(folder)) {
            advice.command = command_to_solve(former_rules_.at(folder), folder);
        }
        // A refusal by the system may pass with no change to the folder.
        return {error.fault() == Fault::io ? "" : version, std::nullopt,
                AdvisedError(error, advice)};
    }
}

}  // namespace moulin::tools
