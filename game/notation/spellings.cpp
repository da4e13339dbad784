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

std::optional<std::string> take_destination(std::string_view& text) {
    std::string_view rest = text;
    if (take_dash(rest)) {
        // Between ring points a dash alone is a capture.
        if (!take_prefix(rest, {">"}) && rest.starts_with('(')) return std::nullopt;
    } else if (!take_after_blanks(rest, {"→"})) {
        return std::nullopt;
    }
    auto point = take_point(rest);
    if (point) text = rest;
    return point;
}

std::optional<std::string> take_victim(std::string_view& text) {
    std::string_view rest = text;
    auto point = take_dash(rest) ? take_ring_point(rest) : std::nullopt;
    if (!point) {
        take_after_blanks(rest, {"/", ","});
        if (take_after_blanks(rest, {"x", "×", "✕", "takes", "take"})) point = take_point(rest);
    }
    if (point) text = rest;
    return point;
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

std::optional<std::string> take_point(std::string_view& text) {
    std::string_view rest = trim_front(text);
    auto point = take_ring_point(rest);
    if (!point) {
        const std::string_view start = rest;
        if (!rest.empty() && is_letter(rest[0]) && to_lower(rest[0]) != 'x') rest.remove_prefix(1);
        const std::size_t digits = take_digits(rest).size();
        if (digits == 0 || digits > 2) return std::nullopt;
        point = to_lower(start.substr(0, start.size() - rest.size()));
    }
    text = rest;
    return point;
}

std::optional<WrittenMove> take_plain_move(std::string_view& text) {
    std::string_view rest = text;
    if (take_prefix(rest, {"place"})) take_after_blanks(rest, {"to"});
    WrittenMove move;
    if (auto point = take_point(rest)) {
        move.to = std::move(*point);
        if (auto to = take_destination(rest)) move.from = std::exchange(move.to, std::move(*to));
    }
    if (auto victim = take_victim(rest)) move.victim = std::move(*victim);
    if (move.to.empty() && move.victim.empty()) return std::nullopt;
    const bool is_date = is_digit(text[0]) && rest.size() > 1 && rest[0] == '/' &&
                         is_digit(rest[1]) && move.from.empty() && move.victim.empty();
    if (std::string_view more = rest; is_date || (!ends_move(rest) && !take_victim(more)))
        return std::nullopt;
    text = rest;
    return move;
}

}  // namespace moulin
