#include "tools/engines/engine_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <thread>
#include <utility>

#include "game/error.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it nowhere.

namespace moulin::tools {
namespace {

constexpr Duration time_to_quit{300};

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
int start_process(pid_t& id, char* const* arguments, int input, int output) {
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
    const int failure = posix_spawnp(&id, arguments[0], &streams, &settings, arguments, environ);
    posix_spawnattr_destroy(&settings);
    posix_spawn_file_actions_destroy(&streams);
    return failure;
}

Concession ended() {
    return {Forfeit::engine_failure, "the engine has ended"};
}

}  // namespace

std::vector<std::string> split_command(const std::string& command) {
    wordexp_t expansion{};
    if (wordexp(command.c_str(), &expansion, WRDE_NOCMD) != 0) {
        throw InputError(fmt::format(
            "the engine's command {} is not a program with arguments; put shell code in a script",
            in_quotes(command)));
    }
    std::vector<std::string> words(expansion.we_wordv, expansion.we_wordv + expansion.we_wordc);
    wordfree(&expansion);
    if (words.empty()) throw InputError("uci: must be followed by the engine's command");
    return words;
}

EngineProcess::Child EngineProcess::spawn(std::vector<std::string> command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> input{-1,
                             -1};  // Each has the end that is read, then the one that is written.
    std::array<int, 2> output{-1, -1};
    const bool piped = ::pipe(input.data()) == 0 && ::pipe(output.data()) == 0;
    Child child{0, input[1], output[0]};
    const int failure =
        piped ? start_process(child.id, arguments.data(), input[0], output[1]) : errno;
    ::close(input[0]);
    ::close(output[1]);
    if (failure != 0) {
        ::close(child.input);
        ::close(child.output);
        throw InputError(fmt::format(
            "cannot start the engine '{}': {}{}", printable(command.front()),
            std::generic_category().message(failure),
            failure == ENOEXEC ? "; a script must begin with #!/bin/sh or the like" : ""));
    }
    ::fcntl(child.input, F_SETFL, O_NONBLOCK);  // An engine may stop reading.
    return child;
}

EngineProcess::EngineProcess(std::vector<std::string> command)
    : child_(spawn(std::move(command))), lines_(child_.output) {}

EngineProcess::~EngineProcess() {
    constexpr std::string_view quit = "quit\n";
    const bool asked = ::write(child_.input, quit.data(), quit.size()) > 0;
    ::close(child_.input);
    for (const Clock grace(time_to_quit); asked && !has_exited() && !grace.expired();) {
        std::this_thread::sleep_for(Duration(2));
    }
    // It has not been waited for, so its number cannot have passed to another process.
    ::kill(-child_.id, SIGKILL);
    ::kill(child_.id, SIGKILL);
    ::waitpid(child_.id, nullptr, 0);
    ::close(child_.output);
}

bool EngineProcess::has_exited() const {
    siginfo_t status{};
    return ::waitid(P_PID, child_.id, &status, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           status.si_pid != 0;
}

void EngineProcess::send(std::string_view line, const Clock& clock) {
    const std::string text = std::string(line) + '\n';
    for (std::string_view rest = text; !rest.empty();) {
        if (clock.expired()) throw Concession{Forfeit::time};
        if (!wait_briefly(child_.input, Direction::writing, clock)) continue;
        const ssize_t count = ::write(child_.input, rest.data(), rest.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN) throw ended();
        if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
    }
}

std::string EngineProcess::receive(const Clock& clock) {
    try {
        while (!clock.expired()) {
            if (auto line = lines_.poll(clock)) return std::move(*line);
            if (lines_.ended()) throw ended();
        }
    } catch (const InputError& error) {
        throw Concession{Forfeit::engine_failure, fmt::format("in its output, {}", error.what())};
    }
    throw Concession{Forfeit::time};
}

}  // namespace moulin::tools
