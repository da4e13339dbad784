#include "tools/matches/entrant.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <wordexp.h>

#include <filesystem>
#include <set>

#include "game/text.hpp"
#include "game/words.hpp"

namespace moulin::tools {
namespace {

constexpr std::size_t max_name_bytes = 100;
/// Stands in a record for an engine's command, which may hold paths that do not belong there.
constexpr std::string_view any_engine = "uci";

/// Splits a command as a shell would, with quotes, `~` and variables, but runs no part of it.
std::vector<std::string> split_command(const std::string& command) {
    wordexp_t expansion{};
    if (wordexp(command.c_str(), &expansion, WRDE_NOCMD) != 0) {
        throw InputError(fmt::format(
            "the engine's command {} is not a program with arguments; put shell code in a script",
            in_quotes(command)));
    }
    std::vector<std::string> words(expansion.we_wordv, expansion.we_wordv + expansion.we_wordc);
    wordfree(&expansion);
    if (words.empty()) throw InputError("uci: must be followed by the engine's command");
    return words;
}

/// `text` is the part of `argument` that follows any name.
std::optional<Entrant> parse_definition(std::string_view argument, std::string_view text) {
    Entrant entrant{std::string(trim(argument)), to_lower(text), to_lower(text)};
    if (entrant.is_person() || entrant.is_level()) return entrant;
    entrant.definition = text;
    if (!take_prefix(text, {"uci:"})) return std::nullopt;
    // Options are taken off the end, up to the last quote: a quoted semicolon is the command's.
    for (auto cut = text.rfind(';'); cut != std::string_view::npos; cut = text.rfind(';')) {
        const std::string_view option = text.substr(cut + 1);
        const std::size_t equals = option.find('=');
        if (equals == std::string_view::npos || option.find_first_of("'\"") < option.size()) break;
        const EngineOption parsed{printable(trim(option.substr(0, equals))),
                                  printable(trim(option.substr(equals + 1)))};
        entrant.options.insert(entrant.options.begin(), parsed);
        text = text.substr(0, cut);
    }
    entrant.command = split_command(std::string(text));
    entrant.name = printable(std::filesystem::path(entrant.command[0]).filename().string());
    return entrant;
}

Entrant parse_entrant(std::string_view text) {
    if (auto entrant = parse_definition(text, trim(text))) return *entrant;
    // A name may hold an equals sign too.
    for (auto cut = text.find('='); cut != std::string_view::npos; cut = text.find('=', cut + 1)) {
        std::optional<Entrant> entrant = parse_definition(text, trim(text.substr(cut + 1)));
        if (!entrant) continue;
        entrant->name = trim(printable(text.substr(0, cut)));
        entrant->named = true;
        if (!entrant->name.empty() && entrant->name.size() <= max_name_bytes) return *entrant;
        throw InputError(fmt::format("a player's name must have from 1 to {} bytes, unlike {}",
                                     max_name_bytes, in_quotes(text.substr(0, cut))));
    }
    throw InputError(fmt::format(
        "{} is not a player: give person, {}, or uci:COMMAND, with NAME= in front if you like",
        in_quotes(text), fmt::join(level_names, ", ")));
}

std::string played_by_tag(Color color) {
    return fmt::format("{}PlayedBy", name_of(color));
}

/// "person" or a level, if that is the name, as it is for a player who was given none.
std::optional<std::string> player_named(std::string_view name) {
    if (name.ends_with(" 2")) name.remove_suffix(2);
    if (name != "person" && !find_level(name)) return std::nullopt;
    return std::string(name);
}

/// "person", a level or `any_engine`; none if the side has no name.
std::optional<std::string> recorded_player(const Record& record, Color color) {
    const std::string_view tag = record.tag(played_by_tag(color)).value_or("");
    if (tag == any_engine || player_named(tag) == tag) return std::string(tag);
    const std::optional<std::string> name = record.player(color);
    if (!name) return std::nullopt;
    return player_named(*name).value_or("person");
}

}  // namespace

std::vector<Entrant> parse_entrants(const std::vector<std::string>& texts) {
    std::vector<Entrant> entrants;
    std::set<std::string> taken;
    for (const std::string& text : texts) {
        const Entrant& entrant = entrants.emplace_back(parse_entrant(text));
        if (entrant.named && !taken.insert(entrant.name).second) {
            throw InputError("two players are named " + in_quotes(entrant.name));
        }
    }
    for (Entrant& entrant : entrants) {
        if (entrant.named) continue;
        const std::string stem = entrant.name;
        for (int number = 2; !taken.insert(entrant.name).second; ++number) {
            entrant.name = fmt::format("{} {}", stem, number);
        }
    }
    return entrants;
}

std::vector<Entrant> entrants_for(const Record& record, const std::optional<std::string>& white,
                                  const std::optional<std::string>& black) {
    using Text = std::optional<std::string>;
    const auto player = [&](Color color, const Text& given, const Text& opponent) {
        if (given) return given;
        // Whoever names one program takes the other side, as in a new game.
        if (opponent && !parse_entrant(*opponent).is_person()) return Text("person");
        Text recorded = recorded_player(record, color);
        if (recorded != any_engine) return recorded;
        throw InputError(fmt::format("an engine played {}; name its command with --{} uci:COMMAND",
                                     name_of(color), to_string(color)));
    };
    const std::string first = player(Color::white, white, black).value_or("person");
    const char* usual = parse_entrant(first).is_person() ? "perfect" : "person";
    std::vector<Entrant> entrants =
        parse_entrants({first, player(Color::black, black, white).value_or(usual)});
    for (const Color color : {Color::white, Color::black}) {
        Entrant& entrant = entrants[static_cast<std::size_t>(color)];
        const std::optional<std::string> name = record.player(color);
        if (!entrant.named && name && !player_named(*name)) entrant.name = printable(*name);
    }
    return entrants;
}

void state_entrants(Record& record, const std::vector<Entrant>& entrants) {
    for (const Color color : {Color::white, Color::black}) {
        const Entrant& entrant = entrants[static_cast<std::size_t>(color)];
        const std::string_view player = entrant.is_engine() ? any_engine : entrant.definition;
        if (recorded_player(record, color) != player) record.set_tag(played_by_tag(color), player);
    }
}

}  // namespace moulin::tools
