#include "tools/terminal/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "game/error.hpp"

namespace moulin::tools {

void guard_standard_streams() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(descriptor, F_GETFD) >= 0) continue;
        // `open` gives the lowest free number, which is this one.
        if (::open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0) {
            throw std::system_error(errno, std::generic_category(), "cannot open /dev/null");
        }
    }
}

bool can_redraw(int descriptor) {
    const char* name = std::getenv("TERM");
    return ::isatty(descriptor) != 0 && name != nullptr && std::string_view(name) != "dumb";
}

void print_message(std::string_view message) noexcept {
    std::fflush(stdout);
    std::fprintf(stderr, "%smoulin: %.*s\n", can_redraw(STDERR_FILENO) ? erase_line : "",
                 static_cast<int>(message.size()), message.data());
}

void write_standard_error(std::string_view text) noexcept {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void check_output() {
    if (std::ferror(stdout) == 0) return;
    throw OutputError({errno != 0 ? errno : EIO, std::generic_category()});
}

void write_output(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    check_output();
}

std::function<void(std::span<const std::uint8_t>)> binary_output() {
    if (::isatty(STDOUT_FILENO) != 0) {
        throw InputError("this output is no text; send it to a file, by adding > FILE.npy");
    }
    return [](std::span<const std::uint8_t> bytes) {
        write_output({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    };
}

void flush_output() {
    errno = 0;  // The cause of an earlier failure is no longer known.
    std::fflush(stdout);
    check_output();
}

}  // namespace moulin::tools
