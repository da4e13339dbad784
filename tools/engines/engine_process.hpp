#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>

#include "tools/engines/engine_log.hpp"
#include "tools/matches/entrant.hpp"
#include "tools/terminal/timed_input.hpp"

namespace moulin::tools {

/// A running engine, and the lines that go to it and come from it. It has a process group of its
/// own, so that Ctrl-C reaches us alone, and so that whatever it starts ends with it.
///
/// Its calls throw a Concession if it has ended or its clock runs out, or Stopped.
class EngineProcess {
public:
    /// Both must outlive it. Throws InputError if the program cannot be started.
    EngineProcess(const Entrant& engine, EngineLog& log);
    EngineProcess(const EngineProcess&) = delete;
    EngineProcess& operator=(const EngineProcess&) = delete;
    /// Sends `quit`, waits a moment, and kills the process group.
    ~EngineProcess();

    void send(std::string_view line);
    [[nodiscard]] std::string receive();
    /// Waits for `readyok`, skipping any output that an earlier search has left unread.
    void synchronise();

    Clock clock;
    std::string last_remark;  ///< An `info string` often says why it fails.
    std::string last_error;   ///< What followed `info string error:`.

private:
    const std::string& name_;
    EngineLog& log_;
    pid_t id_ = 0;
    int input_ = -1;  ///< Our end of its standard input.
    int output_ = -1;
    std::optional<LineReader> lines_;
};

}  // namespace moulin::tools
