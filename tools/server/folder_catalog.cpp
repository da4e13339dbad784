#include "tools/server/folder_catalog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <system_error>
#include <utility>

#include "db/format/manifest.hpp"
#include "db/location.hpp"
#include "db/rule_recovery.hpp"
#include "game/text.hpp"
#include "game/variants.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace fs = std::filesystem;
namespace {

/// Far more than any sound manifest has.
constexpr std::uintmax_t manifest_bytes_compared = 1 << 16;

}  // namespace

FolderCatalog::FolderCatalog(const RuleOptions& options, std::size_t cache_bytes)
    : options_(options),
      cache_bytes_(cache_bytes),
      place_(options.given() ? options.folder() : database_home()),
      // NOLINTNEXTLINE(bugprone-throw-keyword-missing): it is thrown later.
      absence_({Fault::no_database, place_, "no database yet"},
               {"make one with", options.solve_command()}),
      standard_name_(folder_name(variant_rules("nine"))) {}

std::vector<api::Offer> FolderCatalog::offers() {
    std::vector<api::Offer> found;
    for (const fs::path& folder : scan()) {
        const Contents contents = current(folder);
        if (const auto* database = std::get_if<Database>(&contents)) {
            found.push_back({folder_title(folder), *database});
        }
    }
    return found;
}

Database FolderCatalog::pick(const std::optional<std::string>& name) {
    std::optional<AdvisedError> fault;
    for (const fs::path& folder : scan()) {
        if (name && folder_title(folder) != *name) continue;
        const Contents contents = current(folder);
        if (const auto* database = std::get_if<Database>(&contents)) return *database;
        if (!fault) fault = std::get<AdvisedError>(contents);
    }
    if (fault || !name) throw fault.value_or(absence_);

    std::vector<std::string> names;
    for (const api::Offer& offer : offers()) names.push_back(offer.name);
    if (names.empty()) static_cast<void>(pick(std::nullopt));  // It throws the reason for that.
    throw InputError(fmt::format("there is no database {}; on offer are {}", in_quotes(*name),
                                 fmt::join(names, ", ")));
}

std::vector<AdvisedError> FolderCatalog::faults() {
    const std::vector<fs::path> folders = scan();
    if (folders.empty()) return {absence_};
    std::vector<AdvisedError> found;
    for (const fs::path& folder : folders) {
        const Contents contents = current(folder);
        if (const auto* fault = std::get_if<AdvisedError>(&contents)) found.push_back(*fault);
    }
    return found;
}

std::uint64_t FolderCatalog::openings() const {
    const std::lock_guard lock(mutex_);
    return openings_;
}

FolderCatalog::Version FolderCatalog::version_of(const fs::path& folder) {
    const fs::path file = manifest_path(folder);
    std::error_code error;  // What cannot be read is left for the opening to report.
    Version version{"", fs::last_write_time(file, error), fs::last_write_time(folder, error)};
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) return version;
    version.manifest.resize(std::min(size, manifest_bytes_compared));
    std::ifstream(file, std::ios::binary)
        .read(version.manifest.data(), static_cast<std::streamsize>(version.manifest.size()));
    return version;
}

std::vector<fs::path> FolderCatalog::scan() {
    std::vector<fs::path> folders = options_.given() ? std::vector{place_} : find_databases(place_);
    std::stable_partition(folders.begin(), folders.end(), [&](const fs::path& folder) {
        return folder.filename() == standard_name_;
    });
    const std::lock_guard lock(mutex_);
    std::erase_if(opened_, [&](const auto& entry) {
        return std::find(folders.begin(), folders.end(), entry.first) == folders.end();
    });
    return folders;
}

FolderCatalog::Contents FolderCatalog::current(const fs::path& folder) {
    // Taken before the opening, so that a change during it is seen by the next call.
    const Version version = version_of(folder);
    const std::lock_guard lock(mutex_);
    if (const auto known = opened_.find(folder); known != opened_.end()) {
        if (known->second.version == version) return known->second.contents;
        opened_.erase(known);
    }
    ++openings_;
    const auto keep = [&](Contents contents) {
        opened_.emplace(folder, Opened{version, contents});
        return contents;
    };
    try {
        const Database database =
            options_.given() ? options_.open(cache_bytes_) : Database(folder, cache_bytes_);
        former_rules_.insert_or_assign(folder, database.rules());
        return keep(database);
    } catch (const DatabaseError& error) {
        const AdvisedError fault(error, advice_on(folder, error));
        // A refusal by the system may pass with no change to the folder.
        return error.fault() == Fault::io ? fault : keep(fault);
    }
}

Advice FolderCatalog::advice_on(const fs::path& folder, const DatabaseError& error) const {
    Advice advice = advice_for(error);
    const auto former = former_rules_.find(folder);
    // With --db alone, the usual advice would start a solve of the standard game.
    if (former != former_rules_.end() && error.remedy().action == Remedy::Action::create &&
        !advice.command.empty() && !holds_sectors(folder)) {
        advice.command = command_to_solve(former->second, folder);
    }
    return advice;
}

}  // namespace moulin::tools
