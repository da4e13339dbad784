#include "tools/engines/engine_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it nowhere.

namespace moulin::tools {
namespace {

constexpr Duration time_to_quit{300};
constexpr std::size_t max_remark_bytes = 200;

/// Keeps every file and pipe that is open, but the standard streams, from the programs we start.
void close_all_on_exec() {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/dev/fd", ignored)) {
        const int descriptor = to_int(entry.path().filename().string()).value_or(0);
        if (descriptor > STDERR_FILENO) ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
}

/// Starts a program with these as its standard input and output, in a process group of its own, and
/// without the signals that we block or ignore. Returns 0 or the error's number.
int start_process(pid_t& id, std::vector<std::string> command, int input, int output) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
    posix_spawnattr_t settings;
    posix_spawnattr_init(&settings);
    posix_spawnattr_setflags(
        &settings, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&settings, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(&settings, &signals);

    close_all_on_exec();
    const int failure =
        posix_spawnp(&id, arguments[0], &streams, &settings, arguments.data(), environ);
    posix_spawnattr_destroy(&settings);
    posix_spawn_file_actions_destroy(&streams);
    return failure;
}

/// Leaves it to be waited for.
bool has_exited(pid_t id) {
    siginfo_t status{};
    return ::waitid(P_PID, id, &status, WEXITED | WNOHANG | WNOWAIT) != 0 || status.si_pid != 0;
}

Concession ended() {
    return {Forfeit::engine_failure, "the engine has ended"};
}

}  // namespace

EngineProcess::EngineProcess(const Entrant& engine, EngineLog& log)
    : name_(engine.name), log_(log) {
    // Each has the end that is read, then the one that is written.
    std::array input{-1, -1};
    std::array output{-1, -1};
    const bool piped = ::pipe(input.data()) == 0 && ::pipe(output.data()) == 0;
    const int failure = piped ? start_process(id_, engine.command, input[0], output[1]) : errno;
    if (failure != 0) {
        for (const int end : {input[0], input[1], output[0], output[1]}) ::close(end);
        throw InputError(fmt::format(
            "cannot start the engine '{}': {}{}", printable(engine.command.front()),
            std::generic_category().message(failure),
            failure == ENOEXEC ? "; a script must begin with #!/bin/sh or the like" : ""));
    }
    for (const int its_end : {input[0], output[1]}) ::close(its_end);
    input_ = input[1];
    output_ = output[0];
    ::fcntl(input_, F_SETFL, O_NONBLOCK);  // An engine may stop reading.
    lines_.emplace(timed_input(output_, clock));
}

EngineProcess::~EngineProcess() {
    constexpr std::string_view quit = "quit\n";
    const bool asked = ::write(input_, quit.data(), quit.size()) > 0;
    ::close(input_);
    for (const Clock grace(time_to_quit); asked && !has_exited(id_) && !grace.expired();) {
        std::this_thread::sleep_for(Duration(2));
    }
    // It has not been waited for, so its number cannot have passed to another process.
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);
    ::waitpid(id_, nullptr, 0);
    ::close(output_);
}

void EngineProcess::send(std::string_view line) {
    log_.write(name_, EngineLog::Entry::sent, line);
    const std::string text = std::string(line) + '\n';
    for (std::string_view rest = text; !rest.empty();) {
        wait_for(input_, POLLOUT, clock);
        const ssize_t count = ::write(input_, rest.data(), rest.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN) throw ended();
        if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
    }
}

std::string EngineProcess::receive() try {
    const std::optional<std::string_view> line = lines_->next();
    if (!line) throw ended();
    log_.write(name_, EngineLog::Entry::received, *line);
    std::string_view rest = *line;
    if (take_word(rest) == "info" && take_word(rest) == "string") {
        const auto excerpt = [&] { return printable(trim(rest).substr(0, max_remark_bytes)); };
        last_remark = excerpt();
        if (take_word(rest) == "error:") last_error = excerpt();
    }
    return std::string(*line);
} catch (const InputError& error) {
    throw Concession{Forfeit::engine_failure, fmt::format("in its output, {}", error.what())};
}

void EngineProcess::synchronise() {
    send("isready");
    // Sanmill's search thread prints a board after each move, and the answer can land anywhere in
    // it, as in "Fen: readyok".
    while (receive().find("readyok") == std::string::npos) {
    }
}

}  // namespace moulin::tools
