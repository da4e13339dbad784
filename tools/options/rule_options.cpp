#include "tools/options/rule_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "db/folder_contents.hpp"
#include "db/format/manifest.hpp"
#include "db/location.hpp"
#include "game/options/idle_rules.hpp"
#include "game/rules_json.hpp"
#include "game/variants.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace {

/// The options that others may need to have an effect.
constexpr auto enabling_options = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"flying", "on"}, {"slide_while_placing", "on"}, {"fly_at", "4"}, {"move_limit", "none"}});

/// Whether another process could read the same text from there: a pipe is spent by now.
bool can_be_read_again(const std::string& path) {
    std::error_code ignored;
    return path != "-" && !path.starts_with("/dev/") &&
           std::filesystem::is_regular_file(path, ignored);
}

}  // namespace

void RuleOptions::declare(Command& command) {
    command.option("--db", "DIR", db_, "The database (default: a folder named after the rules)");
    command.option("--variant", "NAME", variant_, "The game (default: nine); see moulin variants")
        .is_rule = true;
    command.option("--board", "FILE", board_, "Your own board and rules, as JSON").is_rule = true;
    for (const Rule& rule : rule_table()) {
        const auto read = [this, &rule](const std::string& text) {
            house_rules_.set(rule, rule.read(text, rule.option()));
        };
        Option& option = command.read_option(rule.option(), std::string(rule.label),
                                             std::string(rule.help), read);
        option.choices.assign(rule.words.begin(), rule.words.end());
        option.is_rule = true;
    }
}

void RuleOptions::choose_variant(const std::string& name) {
    if (variant_) throw InputError("name the variant only once");
    variant_ = name;
}

const BoardFile& RuleOptions::board_file() const {
    if (board_file_) return *board_file_;
    const ByteSource source = open_input(*board_);
    try {
        return board_file_.emplace(parse_board_file(read_text(source, max_board_file_bytes),
                                                    house_rules_, endgame_stones_));
    } catch (const InputError& error) {
        throw error.at(printable(*board_));
    }
}

Rules RuleOptions::game_in_place_of(Rules rules) const {
    refuse_together({{"--variant", variant_.has_value()}, {"--board", board_.has_value()}});
    if (variant_) rules = with_limit_of(rules, variant_rules(*variant_));
    if (board_) rules = board_file().given.applied_to(with_limit_of(rules, board_file().rules));
    return rules;
}

Rules RuleOptions::rules_from_options() const {
    return house_rules_.applied_to(game_in_place_of(variant_rules("nine")));
}

std::optional<std::string> RuleOptions::idle_rules_message(const Rules& game, Rules chosen) const {
    // A board file may repeat what the variant of its name has, as `variants --json` writes it.
    const std::optional<Variant> namesake = find_variant(game.name);
    const Rules usual = namesake ? namesake->rules : Rules{game.name, game.board};
    std::vector<std::string> causes;
    std::vector<std::string> remedies;
    for (const Rule& rule : rule_table()) {
        const RuleValue value = rule.get(chosen);
        // That a game has no flying is true enough where no side would ever fly.
        if (board_ && (value == rule.get(usual) || (rule.key == "flying" && !chosen.flying)))
            continue;
        const bool typed = house_rules_.has(rule.key) && value != rule.get(game);
        const RuleValue without = rule.get(typed ? game : usual);
        const auto cause = why_idle(chosen, rule, without);
        // An option may well undo what a key of the file depends on.
        const bool in_file = board_ && board_file().given.has(rule.key);
        if (!cause || !(typed || (in_file && why_idle(game, rule, without)))) continue;
        const std::string name = typed ? rule.option() : in_quotes(rule.key);
        causes.push_back(
            fmt::format("{} {} has no effect, since {}", name, rule.spell(value), *cause));
        remedies.push_back(typed ? "leave out " + name
                                 : fmt::format("delete {} from {}", name, printable(*board_)));
        rule.set(chosen, without);
    }
    if (causes.empty()) return std::nullopt;
    return fmt::format("{}; {}", fmt::join(causes, "; "), fmt::join(remedies, ", and "));
}

Rules RuleOptions::rules() const {
    if (db_ && holds_database(*db_)) {
        try {
            Rules found = read_manifest(*db_).rules;
            require_rules(*db_, found, house_rules_.applied_to(game_in_place_of(found)));
            return found;
        } catch (const DatabaseError& error) {
            advise(error);
        }
    }
    const Rules game = game_in_place_of(variant_rules("nine"));
    Rules chosen = house_rules_.applied_to(game);
    if (game.endgame_limit && !chosen.endgame_limit && !house_rules_.has("endgame_limit")) {
        throw InputError(fmt::format(
            "distances to the end allow no limit, and this game has an endgame limit of {} "
            "plies; to play it without one, add `--endgame-limit none`",
            *game.endgame_limit));
    }
    const std::optional<std::string> idle = idle_rules_message(game, chosen);
    if (!idle) return chosen;
    // What version 1 has solved under such rules still opens, and can be repaired.
    if (was_solved_under(db_ ? folder() : database_home() / folder_name(chosen), chosen))
        return chosen;
    for (const auto& [key, value] : enabling_options) {
        const Rule& rule = *find_rule(key);
        Rules enabled = chosen;
        rule.set(enabled, rule.read(value, key));
        if (house_rules_.has(key) || idle_rules_message(game, enabled)) continue;
        throw InputError(fmt::format("{}, or add `{} {}`", *idle, rule.option(), value));
    }
    throw InputError(*idle);
}

std::filesystem::path RuleOptions::folder() const {
    if (db_ && db_->empty()) throw InputError("--db takes a folder, not an empty word");
    return db_ ? std::filesystem::path(*db_) : database_home() / folder_name(rules());
}

std::string RuleOptions::solve_command() const {
    std::string command = db_ ? command_on("solve", *db_) : program() + " solve";
    if (variant_) command += " --variant " + shell_word(*variant_);
    if (board_) {
        command = can_be_read_again(*board_) ? command + " --board " + shell_path(*board_)
                                             : with_board_piped(board_file().rules, command);
    }
    for (const Rule& rule : rule_table()) {
        if (!house_rules_.has(rule.key)) continue;
        command += ' ' + rule.option() + ' ' + rule.spell(house_rules_.get(rule.key));
    }
    return command;
}

Database RuleOptions::open(std::size_t cache_bytes) const {
    const Rules wanted = rules();
    const std::filesystem::path place = folder();
    try {
        Database database(place, cache_bytes);
        require_rules(place, database.rules(), wanted);
        return database;
    } catch (const DatabaseError& error) {
        advise(error);
    }
}

void RuleOptions::advise(const DatabaseError& error) const {
    using enum Remedy::Action;
    const auto& [action, place] = error.remedy();
    if (action != create && action != repair_manifest) throw error;
    if (action == create && !holds_sectors(place)) {
        if (const auto other = foreign_file(place)) {
            throw AdvisedError(
                error,
                {fmt::format("it holds other files, such as {}, so name another folder with --db",
                             in_quotes(other->string()))});
        }
        if (db_ && db_->find('/') == std::string::npos && holds_database(database_home() / *db_)) {
            throw AdvisedError(error, {"for the one that `moulin list` shows, give --db " +
                                       shell_path(database_home() / *db_)});
        }
        throw AdvisedError(error, {"make one with", solve_command()});
    }
    // With --db alone the options say nothing of the rules, which must then be found out.
    if (db_ && !was_solved_under(place, rules_from_options())) throw error;
    throw AdvisedError(error, {"rebuild its manifest with", solve_command() + " --repair"});
}

}  // namespace moulin::tools
