#include "tools/engines/engine_log.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "db/error.hpp"
#include "game/text.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/output_file.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

std::system_error log_failure(const std::filesystem::path& path) {
    const int cause = errno;
    return {cause, std::generic_category(), printable(path.string()) + ": cannot write the log"};
}

}  // namespace

EngineLog::EngineLog(const std::optional<std::string>& path) : path_(path.value_or("")) {
    if (!path) return;
    refuse_database_file(path_);
    const bool is_shared = is_own_output(*path);  // A log may go to standard error.
    if (!is_shared && !is_engine_log(path_))
        refuse_existing(path_, ", since only a log is added to");
    // It is opened before a tournament's folder is made, and may lie in that folder.
    if (path_.has_parent_path()) create_folder(path_.parent_path());
    file_.open(path_, std::ios::app);
    if (failed()) throw log_failure(path_);
    if (is_shared || !std::filesystem::is_regular_file(path_)) return;
    if (!lock_.emplace(path_, O_WRONLY).try_lock()) {
        throw DatabaseError(Fault::busy, path_, "another moulin is writing this log",
                            {Remedy::Action::wait, path_});
    }
}

void EngineLog::write(std::string_view player, Entry entry, std::string_view line) {
    if (!file_.is_open() || failed()) return;
    const double elapsed = in_seconds(std::chrono::steady_clock::now() - opened_);
    file_ << fmt::format("{:.3f} {} {} {}\n", elapsed, player, static_cast<char>(entry),
                         printable(line))
          << std::flush;
    if (failed()) print_message(log_failure(path_).what());
}

bool is_engine_log(const std::filesystem::path& file) {
    if (std::error_code unknown; !std::filesystem::is_regular_file(file, unknown)) return false;
    std::array<char, 512> line{};
    std::ifstream text(file);
    const bool is_empty = text.is_open() && text.peek() == std::ifstream::traits_type::eof();
    text.getline(line.data(), line.size());
    return is_empty || ::fnmatch("[0-9]*.[0-9][0-9][0-9] * [<>!] *", line.data(), 0) == 0;
}

}  // namespace moulin::tools
