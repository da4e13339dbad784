#pragma once

#include <string>
#include <string_view>

#include "game/text.hpp"

// The one place where users' bytes become text. libmagic names their encoding, and iconv converts
// them. A detector that goes by the statistics of languages would not do: a list of moves is in
// none, and uchardet takes a record in UTF-8 with one accent for Latin-1.

namespace moulin::tools {

/// The bytes of standard input. It hands over what has arrived without waiting for more.
[[nodiscard]] ByteSource standard_input();

/// Whether it is the file to which standard output or standard error goes.
[[nodiscard]] bool is_own_output(const std::string& path);

/// The text of a file that the user named, or of standard input for "-", as UTF-8 however it was
/// saved. Throws InputError with the cause.
[[nodiscard]] ByteSource open_input(const std::string& path);

[[nodiscard]] std::string to_utf8(std::string_view bytes);

}  // namespace moulin::tools
