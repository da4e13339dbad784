#pragma once

#include <string>
#include <string_view>

// A site uses SHA-256, since browsers have it built in.

namespace moulin::tools {

/// The first twelve hex digits of the SHA-256 of some bytes. A site names its files by them.
[[nodiscard]] std::string content_name(std::string_view bytes);

/// The whole SHA-256, as the option `integrity` of a browser's request takes it.
[[nodiscard]] std::string integrity_of(std::string_view bytes);

}  // namespace moulin::tools
