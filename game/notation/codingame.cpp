#include "game/notation/spellings.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

/// `;A1`.
std::optional<std::string> take_codingame_point(std::string_view& text) {
    std::string_view rest = text;
    if (!take_prefix(rest, {";"}) || rest.empty() || !is_letter(rest[0])) return std::nullopt;
    auto point = take_point(rest);
    if (point) text = rest;
    return point;
}

}  // namespace

bool starts_codingame_move(std::string_view text) {
    if (!take_prefix(text, {"place", "move"})) return false;
    return take_prefix(text, {"&take"}) || take_codingame_point(text).has_value();
}

std::optional<WrittenMove> take_codingame_move(std::string_view& text) {
    std::string_view rest = text;
    const bool slides = take_prefix(rest, {"move"});
    if (!slides && !take_prefix(rest, {"place"})) return std::nullopt;
    const bool takes = take_prefix(rest, {"&take"});
    const auto from = slides ? take_codingame_point(rest) : "";
    const auto to = take_codingame_point(rest);
    const auto victim = takes ? take_codingame_point(rest) : "";
    if (!from || !to || !victim || take_codingame_point(rest) || !ends_move(rest))
        return std::nullopt;
    text = rest;
    return WrittenMove{*from, *to, *victim};
}

}  // namespace moulin
