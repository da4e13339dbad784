#include "game/words.hpp"

#include <fmt/format.h>

#include <array>

#include "game/text.hpp"

namespace moulin {

std::string_view to_string(Color color) {
    return color == Color::white ? "white" : "black";
}

std::string_view to_string(Cause cause) {
    constexpr std::array names = {"two_stones", "mill",       "blocked",
                                  "full_board", "move_limit", "repetition"};
    return names.at(static_cast<std::size_t>(cause));
}

std::string_view name_of(Color color) {
    return color == Color::white ? "White" : "Black";
}

std::optional<Color> find_color(std::string_view word) {
    const std::string name = to_lower(word);
    if (name == "w" || name == "white") return Color::white;
    if (name == "b" || name == "black") return Color::black;
    return std::nullopt;
}

std::string_view result_of(Outcome outcome, Color to_move) {
    const auto won = winner(outcome, to_move);
    if (!won) return "1/2-1/2";
    return won == Color::white ? "1-0" : "0-1";
}

std::string describe(Ending ending, Color to_move) {
    const auto won = winner(ending.outcome, to_move);
    const std::string head = won ? fmt::format("{} wins", name_of(*won)) : "Draw";
    const std::string_view loser = name_of(won ? other(*won) : to_move);
    switch (ending.cause) {
        case Cause::two_stones: return fmt::format("{}: {} has two stones left", head, loser);
        case Cause::mill: return head + ": the first mill is closed";
        case Cause::blocked: return fmt::format("{}: {} cannot move", head, loser);
        case Cause::full_board: return head + ": the board is full";
        case Cause::move_limit: return head + ": the move limit is reached";
        case Cause::repetition: break;
    }
    return head + ": the position stands for the third time";
}

std::string describe_game(std::string_view file, std::uint64_t game,
                          const std::optional<std::string>& white,
                          const std::optional<std::string>& black) {
    std::string text = fmt::format("Game {}{}{}", game, file.empty() ? "" : " of ", file);
    if (white || black) text += fmt::format(": {} - {}", white.value_or("?"), black.value_or("?"));
    return printable(text);
}

std::string written_number(int number, Color side) {
    return fmt::format("{}{}", number, side == Color::white ? "." : "...");
}

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace moulin
