#pragma once

#include <string>
#include <string_view>

#include "game/text.hpp"

// The one place where users' bytes become text. libmagic names their encoding, and iconv converts
// them. A detector that goes by the statistics of languages would not do: a list of moves is in
// none, and uchardet takes a record in UTF-8 with one accent for Latin-1.

namespace moulin::tools {

/// The same text as UTF-8. A line is handed over as soon as it has arrived. A byte that cannot
/// be decoded becomes NUL, for which LineReader refuses its line.
[[nodiscard]] ByteSource decoded(ByteSource source);

[[nodiscard]] std::string to_utf8(std::string_view bytes);

}  // namespace moulin::tools
