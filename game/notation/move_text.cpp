#include "game/notation/move_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

#include "game/notation/spellings.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

std::optional<WrittenMove> read_recognised_move(std::string_view& text) {
    for (const auto read : {read_plain_move, read_openspiel_words, read_codingame_move}) {
        if (auto move = attempt(text, read)) return move;
    }
    return std::nullopt;
}

struct NotationRow {
    std::string_view name;
    std::optional<WrittenMove> (*read)(std::string_view&);
    std::string_view advice{};  ///< For a text that may be in it, though it was not named.
};

/// In the order of `Notation`.
constexpr std::array<NotationRow, 5> notation_table{{
    {"", read_recognised_move},
    {"openspiel", read_openspiel_move,
     "The numbers were read as PlayOK's points, from 1 to 24; OpenSpiel's actions"},
    {"malom", read_recognised_move},
    {"codingame", read_recognised_move},
    {"mssa", read_mssa_move, "The Morabaraba federation's points, such as E1, A2 and R3,"},
}};

const NotationRow& row_of(Notation notation) {
    return notation_table.at(static_cast<std::size_t>(notation));
}

}  // namespace

std::string_view to_string(Notation notation) {
    return row_of(notation).name;
}

std::vector<std::string> notation_names() {
    std::vector<std::string> names;
    for (const NotationRow& row : notation_table) {
        if (!row.name.empty()) names.emplace_back(row.name);
    }
    return names;
}

Notation parse_notation(std::string_view name) {
    for (std::size_t i = 0; i < notation_table.size(); ++i) {
        if (notation_table[i].name == to_lower(name)) return static_cast<Notation>(i);
    }
    throw InputError(fmt::format("there is no notation {}; choose from {}", in_quotes(name),
                                 fmt::join(notation_names(), ", ")));
}

InputError suggest(Notation notation, const InputError& error) {
    const NotationRow& row = row_of(notation);
    InputError::Arguments arguments = error.arguments();
    arguments["notation"] = row.name;
    return {fmt::format("{}. {} are read only if the notation {} is named", error.what(),
                        row.advice, row.name),
            error.code(), std::move(arguments)};
}

std::optional<WrittenMove> take_move(std::string_view& text, Notation notation) {
    std::string_view rest = text;
    std::optional<WrittenMove> move = row_of(notation).read(rest);
    if (std::string_view more = rest; !move || !(ends_move(rest) || read_victim(more)))
        return std::nullopt;
    text = rest;
    return move;
}

}  // namespace moulin
