#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "api/api.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {

/// The databases in some folders, each under its folder's name. Every call looks at the disk
/// again, so it never returns a database that has been replaced. Safe for many threads.
class FolderCatalog final : public api::Catalog {
public:
    /// Rule options choose one database; with none, all in the home folder are offered. The options
    /// must outlive the catalog.
    FolderCatalog(const RuleOptions& options, std::size_t cache_bytes);

    [[nodiscard]] std::vector<api::Offer> offers() override;
    [[nodiscard]] Database pick(const std::optional<std::string>& name) override;

    /// Why each folder that is not on offer is left out, or that there is no folder.
    [[nodiscard]] std::vector<AdvisedError> faults();

    /// How often a database was opened, which tells whether one has changed between two moments.
    [[nodiscard]] std::uint64_t openings() const;

private:
    /// The manifest alone decides the values. The times show that files were replaced, as by a
    /// repack; they would not do alone, since copies keep them and some file systems round them.
    struct Version {
        std::string manifest;
        std::filesystem::file_time_type manifest_time;
        std::filesystem::file_time_type folder_time;

        bool operator==(const Version&) const = default;
    };
    /// A fault is kept with its advice, which can take long to find.
    using Contents = std::variant<Database, AdvisedError>;
    struct Opened {
        Version version;
        Contents contents;
    };

    [[nodiscard]] static Version version_of(const std::filesystem::path& folder);
    /// The standard game first. It closes the databases whose folders have gone.
    [[nodiscard]] std::vector<std::filesystem::path> scan();
    [[nodiscard]] Contents current(const std::filesystem::path& folder);
    [[nodiscard]] Advice advice_on(const std::filesystem::path& folder,
                                   const DatabaseError& error) const;

    const RuleOptions& options_;
    std::size_t cache_bytes_;
    std::filesystem::path place_;  ///< The chosen database's folder, or the home folder.
    AdvisedError absence_;         ///< What to throw while there is no folder.
    std::string standard_name_;
    mutable std::mutex mutex_;
    std::map<std::filesystem::path, Opened> opened_;
    /// The rules with which each folder last opened, for the advice once it has been deleted.
    std::map<std::filesystem::path, Rules> former_rules_;
    std::uint64_t openings_ = 0;
};

}  // namespace moulin::tools
