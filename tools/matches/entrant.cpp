#include "tools/matches/entrant.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <set>
#include <utility>

#include "game/error.hpp"
#include "game/text.hpp"
#include "tools/engines/engine_process.hpp"
#include "tools/terminal/position_words.hpp"

namespace moulin::tools {
namespace {

constexpr std::string_view engine_prefix = "uci:";
constexpr std::size_t max_name_bytes = 100;

class LevelContestant : public Contestant {
public:
    LevelContestant(Database database, Level level, Console& console)
        : database_(std::move(database)), player_(database_, level, 0), console_(&console) {}

    [[nodiscard]] Kind kind() const override { return Kind::level; }

    std::optional<Concession> prepare(std::uint64_t seed) override {
        player_ = Player(database_, player_.level(), seed);
        return std::nullopt;
    }

    Reply reply(const Situation& situation, const Clock& /*clock*/) override {
        const auto [move, proved] = player_.choose(situation.game, situation.pending);
        if (player_.level() >= Level::hard && !proved &&
            !database_.is_solved(sector_of(situation.game.position()))) {
            console_->say(fmt::format("The next move is {}.", inexact_notice(database_.folder())));
        }
        return move;
    }

private:
    Database database_;
    Player player_;
    Console* console_;
};

/// Options are taken off the end, up to the last quote: a quoted semicolon is part of the command.
EngineSettings parse_engine(std::string_view text) {
    EngineSettings engine;
    for (auto cut = text.rfind(';'); cut != std::string_view::npos; cut = text.rfind(';')) {
        const std::string_view option = text.substr(cut + 1);
        const std::size_t equals = option.find('=');
        if (equals == std::string_view::npos || option.find_first_of("'\"") < option.size()) break;
        engine.options.insert(engine.options.begin(), {printable(trim(option.substr(0, equals))),
                                                       printable(trim(option.substr(equals + 1)))});
        text = text.substr(0, cut);
    }
    engine.command = split_command(std::string(text));
    return engine;
}

/// `text` is the part of `argument` that follows any name.
std::optional<Entrant> parse_definition(std::string_view argument, std::string_view text) {
    Entrant entrant;
    entrant.name = entrant.definition = to_lower(text);
    if (entrant.definition == "person") return entrant;
    entrant.kind = Contestant::Kind::level;
    if (find_level(entrant.definition)) return entrant;
    if (!entrant.definition.starts_with(engine_prefix)) return std::nullopt;
    entrant.kind = Contestant::Kind::engine;
    entrant.definition = text;
    entrant.engine = parse_engine(text.substr(engine_prefix.size()));
    entrant.engine.argument = trim(argument);
    entrant.name = printable(std::filesystem::path(entrant.engine.command[0]).filename().string());
    return entrant;
}

std::string parse_name(std::string_view text) {
    std::string name(trim(printable(text)));
    if (name.empty() || name.size() > max_name_bytes) {
        throw InputError(fmt::format("a player's name must have from 1 to {} bytes, unlike {}",
                                     max_name_bytes, in_quotes(text)));
    }
    return name;
}

}  // namespace

Entrant parse_entrant(std::string_view text) {
    if (auto entrant = parse_definition(text, trim(text))) return *entrant;
    // A name may hold an equals sign too.
    for (auto cut = text.find('='); cut != std::string_view::npos; cut = text.find('=', cut + 1)) {
        if (auto entrant = parse_definition(text, trim(text.substr(cut + 1)))) {
            entrant->name = parse_name(text.substr(0, cut));
            entrant->named = true;
            return *entrant;
        }
    }
    throw InputError(fmt::format(
        "{} is not a player: give person, {}, or uci:COMMAND, with NAME= in front if you like",
        in_quotes(text), fmt::join(level_names, ", ")));
}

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

Contestants make_contestants(const std::vector<Entrant>& entrants,
                             const std::function<Database()>& database, const EngineTerms& terms,
                             Console& console, const std::optional<CasualCommands>& casual) {
    Contestants contestants;
    for (const Entrant& entrant : entrants) {
        if (const auto level = find_level(entrant.definition)) {
            contestants.push_back(std::make_unique<LevelContestant>(database(), *level, console));
        } else if (entrant.kind == Contestant::Kind::engine) {
            contestants.push_back(make_engine(entrant.name, entrant.engine, terms));
        } else {
            contestants.push_back(make_person(entrant.name, console, casual));
        }
    }
    return contestants;
}

}  // namespace moulin::tools
