#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "db/storage/file.hpp"

// How commands write their files. A database's own are written by db/storage/file.hpp.

namespace moulin::tools {

/// What to do if the file exists.
enum class IfExists : std::uint8_t { refuse, replace };

/// A file that appears whole or not at all.
///
/// Its bytes go to the draft `.NAME.moulin-part` beside it. The draft is locked, so a second writer
/// is refused, and one that a killed process left is removed. A symbolic link is written through.
/// A file that is replaced keeps its permissions and, where the system allows, its owner and group.
///
/// Throws InputError for a refused file or a path that can be no regular file, and DatabaseError
/// (`io` or `busy`) if it cannot be written.
class OutputFile : private AtomicFile {
public:
    OutputFile(const std::filesystem::path& path, IfExists if_exists);

    /// Both overloads append to the draft.
    void write(ByteView bytes);
    void write(std::string_view text);
    using AtomicFile::commit;

private:
    void check_before_rename() const override;

    IfExists if_exists_;
    std::uint64_t written_ = 0;
};

void write_file(const std::filesystem::path& path, std::string_view text, IfExists if_exists);

/// Whether both exist and are one file, whatever the paths and links that lead to it.
[[nodiscard]] bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Throws InputError if the file exists. `other_remedy` ends the message, as in ", or add --force".
void refuse_existing(const std::filesystem::path& path, std::string_view other_remedy = "");

/// Throws InputError if writing there would replace or add a manifest or a sector, either of a
/// database in that file's folder or of `database`, whose files may be links to elsewhere.
void refuse_database_file(const std::filesystem::path& path,
                          const std::filesystem::path& database = {});

}  // namespace moulin::tools
