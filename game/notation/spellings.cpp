#include "game/notation/spellings.hpp"

#include <utility>

#include "game/fen.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

std::optional<std::string> take_ring_point(std::string_view& text) {
    if (text.size() < 5 || text[0] != '(' || text[2] != ',' || text[4] != ')') return std::nullopt;
    const int ring = text[1] - '1';
    const int place = text[3] - '1';
    if (ring < 0 || ring > 2 || place < 0 || place > 7) return std::nullopt;
    text.remove_prefix(5);
    return std::string(fen_points[ring * 8 + place]);
}

std::optional<std::string> read_destination(std::string_view& text) {
    // Between ring points a dash alone is a capture.
    const bool has_arrow = take_dash(text) ? take_prefix(text, {">"}) || !text.starts_with('(')
                                           : take_after_blanks(text, {"→"});
    return has_arrow ? read_point(text) : std::nullopt;
}

}  // namespace

bool take_after_blanks(std::string_view& text, std::initializer_list<std::string_view> spellings) {
    std::string_view rest = trim_front(text);
    if (!take_prefix(rest, spellings)) return false;
    text = rest;
    return true;
}

std::string_view take_run(std::string_view& text, std::string_view letters) {
    const std::string_view run = text.substr(0, text.find_first_not_of(letters));
    text.remove_prefix(run.size());
    return run;
}

std::string_view take_digits(std::string_view& text) {
    return take_run(text, "0123456789");
}

bool take_dash(std::string_view& text) {
    return take_after_blanks(text, {"-", "‐", "‑", "‒", "–", "—", "−"});
}

bool take_separator(std::string_view& text) {
    return take_prefix(text, {",", "+", "|", "/", "]", "\"", "'", "`", "“", "”", "„", "‘", "’"});
}

bool ends_word(std::string_view text) {
    return text.empty() || trim_front(text.substr(0, 3)).size() < text.substr(0, 3).size() ||
           std::string_view("{}()[;,!?$#+").find(text[0]) != std::string_view::npos ||
           take_prefix(text, {"（", "）", "｛", "｝", "【", "】"});
}

bool ends_move(std::string_view text) {
    return ends_word(text) || take_separator(text);
}

std::optional<std::string> read_point(std::string_view& text) {
    const std::string_view start = text = trim_front(text);
    if (auto point = take_ring_point(text)) return point;
    if (!text.empty() && is_letter(text[0]) && to_lower(text[0]) != 'x') text.remove_prefix(1);
    const std::size_t digits = take_digits(text).size();
    if (digits == 0 || digits > 2) return std::nullopt;
    return to_lower(start.substr(0, start.size() - text.size()));
}

std::optional<std::string> read_victim(std::string_view& text) {
    if (auto point = take_dash(text) ? take_ring_point(text) : std::nullopt) return point;
    take_after_blanks(text, {"/", ","});
    if (!take_after_blanks(text, {"x", "×", "✕", "takes", "take"})) return std::nullopt;
    return read_point(text);
}

std::optional<WrittenMove> read_plain_move(std::string_view& text) {
    const bool is_number = is_digit(text[0]);
    if (take_prefix(text, {"place"})) take_after_blanks(text, {"to"});
    WrittenMove move{"", attempt(text, read_point).value_or(""), ""};
    if (auto to = move.to.empty() ? std::nullopt : attempt(text, read_destination))
        move.from = std::exchange(move.to, std::move(*to));
    move.victim = attempt(text, read_victim).value_or("");
    const bool is_date =
        is_number && move.from.empty() && text.size() > 1 && text[0] == '/' && is_digit(text[1]);
    if (move.victim.empty() && (move.to.empty() || is_date)) return std::nullopt;
    return move;
}

}  // namespace moulin
