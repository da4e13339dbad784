#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Paths and commands as we print them for the user, who may paste them into a shell.

namespace moulin::tools {

/// A word that sh, bash and zsh read as this text. It holds no control character and no backtick.
[[nodiscard]] std::string shell_word(std::string_view text);

/// The same for a path, made absolute so that the command works in any directory.
[[nodiscard]] std::string shell_path(const std::filesystem::path& path);

/// The last part of a folder's path, also of "." and "nine/".
[[nodiscard]] std::string folder_title(const std::filesystem::path& folder);

/// The word by which this program was started.
[[nodiscard]] std::string_view typed_program();

/// This program as a command: "moulin", or the relative path that the user typed to start it, since
/// someone who types build/moulin has not installed it.
[[nodiscard]] std::string program();

}  // namespace moulin::tools
