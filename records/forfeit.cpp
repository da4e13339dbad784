#include "records/forfeit.hpp"

#include <fmt/format.h>

#include <array>
#include <cstddef>

#include "game/text.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

struct ForfeitWords {
    Forfeit forfeit;
    std::string_view key;
    std::string_view other_name;
    std::string_view phrase;
};

constexpr std::array<ForfeitWords, 4> forfeit_words{{
    {Forfeit::time, "time", "time forfeit", "ran out of time"},
    {Forfeit::resignation, "resignation", "resigned", "resigned"},
    {Forfeit::illegal_move, "illegal_move", "rules infraction", "made an illegal move"},
    {Forfeit::engine_failure, "engine_failure", "engine failure", "could not play"},
}};

const ForfeitWords& words_for(Forfeit forfeit) {
    return forfeit_words.at(static_cast<std::size_t>(forfeit));
}

}  // namespace

std::string_view to_string(Forfeit forfeit) {
    return words_for(forfeit).key;
}

std::optional<Forfeit> find_forfeit(std::string_view name) {
    const std::string wanted = to_lower(trim(name));
    for (const ForfeitWords& words : forfeit_words) {
        if (wanted == words.key || wanted == words.other_name) return words.forfeit;
    }
    return std::nullopt;
}

std::string describe(Forfeit forfeit, Color loser, std::string_view detail) {
    const std::string text = fmt::format("{} wins: {} {}", name_of(other(loser)), name_of(loser),
                                         words_for(forfeit).phrase);
    return detail.empty() ? text : fmt::format("{} ({})", text, printable(detail));
}

}  // namespace moulin
