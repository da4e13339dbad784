#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <system_error>

/// Standard output and standard error, either of which may be closed, full, or a broken pipe.
/// A result that cannot be written is a failure. A message that cannot be written is dropped.
namespace moulin::tools {

/// Call before any file is opened. A standard stream that is closed gets a descriptor on which
/// every use fails, so that no file of ours can take its number. A broken pipe or a limit on the
/// size of files then makes a write fail, instead of ending the process.
/// Throws std::system_error.
void guard_standard_streams();

/// Whether this is a terminal on which a line can be drawn over.
[[nodiscard]] bool can_redraw(int descriptor);

/// On such a terminal, erases the cursor's line.
inline constexpr const char* erase_line = "\r\033[K";

/// Writes "moulin: ", the message and a line end to standard error, after any pending output. It
/// takes the place of any line of progress.
void print_message(std::string_view message) noexcept;

/// Writes the text as it is to standard error, for progress and the like.
void write_standard_error(std::string_view text) noexcept;

/// Some of standard output has been lost.
class OutputError : public std::system_error {
public:
    explicit OutputError(std::error_code cause)
        : std::system_error(cause, "cannot write the output") {}
};

/// Throws OutputError if a write to standard output has failed. It is cheap: call it after each
/// piece of a long output, since not every version of fmt reports a failed write.
void check_output();

/// Writes a piece of a long output, then calls `check_output`.
void write_output(std::string_view text);

/// The same for bytes that are no text. Throws InputError at once if they would go to a terminal.
[[nodiscard]] std::function<void(std::span<const std::uint8_t>)> binary_output();

/// Flushes standard output, then calls `check_output`.
void flush_output();

}  // namespace moulin::tools
