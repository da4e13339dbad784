#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>

#include "api/api.hpp"
#include "db/location.hpp"
#include "game/variants.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {

/// The databases in some folders, each under its folder's name. Every call looks at the disk
/// again, so it never returns a database that has been replaced. Safe for many threads.
class FolderCatalog final : public api::Catalog {
public:
    /// Rule options choose one database; with none, all in the home folder are offered. The options
    /// must outlive the catalog.
    FolderCatalog(const RuleOptions& options, std::size_t cache_bytes)
        : options_(options), cache_bytes_(cache_bytes) {}

    struct Survey {
        std::vector<api::Offer> offers;
        /// Why each other folder is left out, or that there is no folder.
        std::vector<AdvisedError> faults;
    };

    /// Opens the folders, or those of that name, until it has so many offers.
    Survey survey(std::size_t wanted = SIZE_MAX, const std::optional<std::string>& name = {});

    [[nodiscard]] std::vector<api::Offer> offers() override { return survey().offers; }
    [[nodiscard]] Database pick(const std::optional<std::string>& name) override;

    /// How often a database was opened, which tells whether one has changed between two moments.
    [[nodiscard]] std::uint64_t openings() const { return openings_; }

private:
    struct Folder {
        std::string version;
        std::optional<Database> database;
        std::optional<AdvisedError> fault;  ///< Kept, since its advice can take long to find.
    };

    /// Call with the mutex held.
    [[nodiscard]] Folder open(const std::filesystem::path& folder, const std::string& version);

    const RuleOptions& options_;
    std::size_t cache_bytes_;
    /// The chosen database's folder, or the home folder.
    std::filesystem::path place_ = options_.given() ? options_.folder() : database_home();
    std::string standard_name_ = folder_name(variant_rules("nine"));
    std::mutex mutex_;
    std::map<std::filesystem::path, Folder> opened_;
    /// The rules with which each folder last opened, for the advice once it has been deleted.
    std::map<std::filesystem::path, Rules> former_rules_;
    std::atomic<std::uint64_t> openings_ = 0;
};

}  // namespace moulin::tools
