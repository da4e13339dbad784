#include "game/notation/spellings.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

/// `;A1`.
std::optional<std::string> read_field(std::string_view& text) {
    if (!take_prefix(text, {";"}) || text.empty() || !is_letter(text[0])) return std::nullopt;
    return read_point(text);
}

}  // namespace

bool starts_codingame_move(std::string_view text) {
    if (!take_prefix(text, {"place", "move"})) return false;
    return take_prefix(text, {"&take"}) || read_field(text).has_value();
}

std::optional<WrittenMove> read_codingame_move(std::string_view& text) {
    const bool slides = take_prefix(text, {"move"});
    if (!slides && !take_prefix(text, {"place"})) return std::nullopt;
    const bool takes = take_prefix(text, {"&take"});
    const auto from = slides ? read_field(text) : "";
    const auto to = read_field(text);
    const auto victim = takes ? read_field(text) : "";
    if (!from || !to || !victim || attempt(text, read_field)) return std::nullopt;
    return WrittenMove{*from, *to, *victim};
}

}  // namespace moulin
