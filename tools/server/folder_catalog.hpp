#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "api/catalog.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {

/// The last part of a folder's path, also of "." and "nine/".
[[nodiscard]] std::string folder_title(const std::filesystem::path& folder);

/// The databases in some folders, each under its folder's name. Every call looks at the disk
/// again, so it never returns a database that has been replaced. Safe for many threads.
class FolderCatalog final : public api::Catalog {
public:
    struct Source {
        /// Those to look in now, in order of name.
        std::function<std::vector<std::filesystem::path>()> folders;
        /// Throws DatabaseError. One thread at a time calls it.
        std::function<Database(const std::filesystem::path&)> open;
        /// What to throw while there is no folder.
        AdvisedError absence;
    };

    explicit FolderCatalog(Source source);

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

    Source source_;
    std::string standard_name_;
    mutable std::mutex mutex_;
    std::map<std::filesystem::path, Opened> opened_;
    /// The rules with which each folder last opened, for the advice once it has been deleted.
    std::map<std::filesystem::path, Rules> former_rules_;
    std::uint64_t openings_ = 0;
};

}  // namespace moulin::tools
