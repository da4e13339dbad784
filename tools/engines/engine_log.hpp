#pragma once

#include <chrono>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "db/storage/file.hpp"
#include "play/match.hpp"

namespace moulin::tools {

/// The file that `--engine-log` names: every line that goes to an engine or comes from one.
class EngineLog {
public:
    enum class Entry : char { sent = '>', received = '<', failure = '!' };

    /// Appends to the file, so that a resumed tournament keeps its earlier lines. With no file it
    /// logs nothing. Throws InputError if the file holds something else than a log, and
    /// std::system_error or DatabaseError if it cannot be opened or another process logs to it.
    explicit EngineLog(const std::optional<std::string>& path);

    /// A write that fails is reported once, and ends the log but not the game.
    void write(std::string_view player, Entry entry, std::string_view line);
    [[nodiscard]] bool failed() const { return file_.fail(); }

private:
    std::filesystem::path path_;
    std::ofstream file_;
    std::optional<File> lock_;
    Instant opened_ = std::chrono::steady_clock::now();
};

/// Whether it is a regular file that is empty or begins as a log does.
[[nodiscard]] bool is_engine_log(const std::filesystem::path& file);

}  // namespace moulin::tools
