#include "tools/options/rule_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "db/format/manifest.hpp"
#include "db/location.hpp"
#include "db/rule_recovery.hpp"
#include "game/options/idle_rules.hpp"
#include "game/rules_json.hpp"
#include "game/text.hpp"
#include "game/variants.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace {

/// The options that others may need to have an effect.
constexpr auto enabling_options = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"flying", "on"}, {"slide_while_placing", "on"}, {"fly_at", "4"}, {"move_limit", "none"}});

std::string option_name(const Rule& rule) {
    return "--" + spelt_with('-', rule.key);
}

/// Whether another process could read the same text from there: a pipe is spent by now.
bool can_be_read_again(const std::string& path) {
    std::error_code ignored;
    return path != "-" && !path.starts_with("/dev/") &&
           std::filesystem::is_regular_file(path, ignored);
}

}  // namespace

void RuleOptions::declare(Command& command) {
    command.option("--db", "DIR", db_, "The database (default: a folder named after the rules)");
    Command rules = command.rules();
    rules.option("--variant", "NAME", variant_, "The game (default: nine); see moulin variants");
    rules.option("--board", "FILE", board_, "Your own board and rules, as JSON");
    auto value = values_.begin();
    for (const Rule& rule : rule_table()) {
        rules.option(option_name(rule), std::string(rule.label), *value++, std::string(rule.help));
        if (!rule.words.empty()) {
            rules.choices(option_name(rule), {rule.words.begin(), rule.words.end()});
        }
    }
}

void RuleOptions::choose_variant(const std::string& name) {
    if (variant_) throw InputError("name the variant only once");
    variant_ = name;
}

bool RuleOptions::given() const {
    const auto is_given = [](const auto& value) { return value.has_value(); };
    return db_ || variant_ || board_ || std::ranges::any_of(values_, is_given);
}

const BoardFile& RuleOptions::board_file() const {
    if (board_file_) return *board_file_;
    const ByteSource source = open_input(*board_);
    const GivenRules options = house_rules();
    try {
        return board_file_.emplace(
            parse_board_file(read_text(source, max_board_file_bytes), options, endgame_stones_));
    } catch (const InputError& error) {
        throw error.at(printable(*board_));
    }
}

GivenRules RuleOptions::house_rules() const {
    GivenRules given;
    auto value = values_.begin();
    for (const Rule& rule : rule_table()) {
        if (const auto& text = *value++) given.set(rule, rule.read(*text, option_name(rule)));
    }
    return given;
}

Rules RuleOptions::game_in_place_of(Rules rules) const {
    refuse_together({{"--variant", variant_.has_value()}, {"--board", board_.has_value()}});
    if (variant_) rules = with_limit_of(rules, variant_rules(*variant_));
    if (board_) rules = board_file().given.applied_to(with_limit_of(rules, board_file().rules));
    return rules;
}

Rules RuleOptions::rules_from_options() const {
    const Rules game = game_in_place_of(variant_rules("nine"));
    return house_rules().applied_to(game);
}

std::optional<std::string> RuleOptions::idle_rules_message(const Rules& chosen) const {
    const Rules game = game_in_place_of(variant_rules("nine"));
    // A board file may repeat what the variant of its name has, as `variants --json` writes it.
    const std::optional<Variant> namesake = find_variant(game.name);
    const Rules usual = namesake ? namesake->rules : Rules{game.name, game.board};
    const GivenRules given = house_rules();

    std::vector<std::string> causes;
    std::vector<std::string> remedies;
    const auto find_idle = [&](Rules rules) {
        causes.clear();
        remedies.clear();
        for (const Rule& rule : rule_table()) {
            const RuleValue value = rule.get(rules);
            // That a game has no flying is true enough where no side would ever fly.
            if (board_ && (value == rule.get(usual) || (rule.key == "flying" && !rules.flying))) {
                continue;
            }
            const bool typed = given.has(rule.key) && value != rule.get(game);
            const RuleValue without = rule.get(typed ? game : usual);
            const auto cause = why_idle(rules, rule, without);
            // An option may well undo what a key of the file depends on.
            const bool in_file = board_ && board_file().given.has(rule.key);
            if (!cause || !(typed || (in_file && why_idle(game, rule, without)))) continue;
            const std::string name = typed ? option_name(rule) : in_quotes(rule.key);
            causes.push_back(
                fmt::format("{} {} has no effect, since {}", name, rule.spell(value), *cause));
            remedies.push_back(typed ? "leave out " + name
                                     : fmt::format("delete {} from {}", name, printable(*board_)));
            rule.set(rules, without);
        }
        return !causes.empty();
    };
    if (!find_idle(chosen)) return std::nullopt;
    std::string message =
        fmt::format("{}; {}", fmt::join(causes, "; "), fmt::join(remedies, ", and "));
    for (const auto& [key, value] : enabling_options) {
        const Rule& rule = *find_rule(key);
        Rules enabled = chosen;
        rule.set(enabled, rule.read(value, key));
        if (given.has(key) || find_idle(enabled)) continue;
        return fmt::format("{}, or add `{} {}`", message, option_name(rule), value);
    }
    return message;
}

Rules RuleOptions::rules() const {
    if (!db_ || !holds_database(*db_)) {
        Rules chosen = rules_from_options();
        const std::optional<int> limit = game_in_place_of(variant_rules("nine")).endgame_limit;
        if (limit && !chosen.endgame_limit && !house_rules().has("endgame_limit")) {
            throw InputError(fmt::format(
                "distances to the end allow no limit, and this game has an endgame limit of {} "
                "plies; to play it without one, add `--endgame-limit none`",
                *limit));
        }
        if (const auto message = idle_rules_message(chosen)) {
            // What version 1 has solved under such rules still opens, and can be repaired.
            const auto place =
                db_ ? std::filesystem::path(*db_) : database_home() / folder_name(chosen);
            if (!was_solved_under(place, chosen)) throw InputError(*message);
        }
        return chosen;
    }
    try {
        Rules found = read_manifest(*db_).rules;
        const Rules game = game_in_place_of(found);
        require_rules(*db_, found, house_rules().applied_to(game));
        return found;
    } catch (const DatabaseError& error) {
        advise(error);
    }
}

std::filesystem::path RuleOptions::folder() const {
    if (db_ && db_->empty()) throw InputError("--db takes a folder, not an empty word");
    return db_ ? std::filesystem::path(*db_) : database_home() / folder_name(rules());
}

std::string RuleOptions::solve_command() const {
    std::string command = db_ ? command_on("solve", *db_) : program() + " solve";
    if (variant_) command += " --variant " + shell_word(*variant_);
    if (board_ && can_be_read_again(*board_)) {
        command += " --board " + shell_path(*board_);
    } else if (board_) {
        const std::string text = printable(to_json(board_file().rules));
        command = fmt::format("printf %s {} | {} --board -", shell_word(text), command);
    }
    auto value = values_.begin();
    for (const Rule& rule : rule_table()) {
        if (const auto& text = *value++)
            command += ' ' + option_name(rule) + ' ' + shell_word(*text);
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
