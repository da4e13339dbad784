#include "tools/server/public_errors.hpp"

#include <cstdlib>
#include <memory>
#include <mutex>
#include <set>

#include "db/format/manifest.hpp"
#include "db/format/sector_head.hpp"
#include "db/location.hpp"
#include "game/text.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/shell.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

/// `database_home` as a shell finds it; none if there is no home.
std::optional<std::string> home_in_shell() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): we never set one.
    const auto value = [](const char* name) { return std::getenv(name) ? std::getenv(name) : ""; };
    if (*value("MOULIN_HOME") != '\0') return R"("${MOULIN_HOME:?}")";
    if (*value("XDG_DATA_HOME") == '/') return R"("${XDG_DATA_HOME:?}"/moulin)";
    if (*value("HOME") != '\0') return "~/.local/share/moulin";
    return std::nullopt;
}

void replace_all(std::string& text, const std::string& old, const std::string& fresh) {
    for (auto at = text.find(old); at != text.npos; at = text.find(old, at + fresh.size())) {
        text.replace(at, old.size(), fresh);
    }
}

/// The same command with no absolute path in it, or none if it needs one.
std::optional<std::string> without_paths(std::string command, const std::filesystem::path& folder) {
    if (program() != "moulin") replace_all(command, program(), shell_word(typed_program()));
    if (const auto home = home_in_shell(); home && folder == database_home() / folder.filename()) {
        replace_all(command, shell_path(folder),
                    *home + '/' + shell_word(folder.filename().string()));
    }
    const bool has_path = command.find(" /") != command.npos || command.find("'/") != command.npos;
    return has_path ? std::nullopt : std::optional(command);
}

/// The error's text, with its file named by the database's folder alone.
std::string public_text(const DatabaseError& error) {
    const std::filesystem::path& file = error.file();
    const bool in_folder =
        file.extension() == SectorHead::extension || file.filename() == manifest_file;
    const std::string folder = in_folder ? folder_title(file.parent_path() / ".") + '/' : "";
    return folder + folder_title(file) +
           std::string(error.what()).substr(printable(file.string()).size());
}

}  // namespace

api::Explainer public_explainer() {
    struct Log {
        std::mutex mutex;
        std::set<std::string> commands;
    };
    return [log = std::make_shared<Log>()](const DatabaseError& error) -> api::Explanation {
        const Advice advice = advice_for(error);
        const std::string text = public_text(error);
        if (advice.command.empty())
            return {text + (advice.words.empty() ? "" : "; ") + advice.words, ""};
        if (const auto command = without_paths(advice.command, error.remedy().folder)) {
            return {text + "; " + advice.words + " `" + *command + '`', *command};
        }
        const std::lock_guard lock(log->mutex);
        if (log->commands.insert(advice.command).second) {
            print_message(printable(explain(AdvisedError(error, advice))));
        }
        return {text + "; `moulin serve` has printed the command that mends this", ""};
    };
}

}  // namespace moulin::tools
