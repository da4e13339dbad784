#include "tools/terminal/remedy.hpp"

#include <fmt/format.h>

#include <new>
#include <system_error>

#include "db/folder_contents.hpp"
#include "game/options/rule_table.hpp"
#include "game/rules_json.hpp"
#include "game/text.hpp"
#include "game/variants.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace fs = std::filesystem;
namespace {

Advice manifest_advice(const fs::path& folder) {
    if (const auto rules = recover_rules(folder)) {
        return {"rebuild its manifest with",
                command_on("solve", folder) + options_for(*rules) + " --repair"};
    }
    return {"to rebuild its manifest, repeat the solve that made it with --repair added"};
}

}  // namespace

std::string options_for(const Rules& rules) {
    const Rules variant = variant_rules(rules.name);
    std::string options = " --variant " + rules.name;
    for (const Rule& rule : rule_table()) {
        if (rule.get(variant) == rule.get(rules)) continue;
        options += ' ' + rule.option() + ' ' + rule.text(rules);
    }
    return options;
}

std::string command_on(const std::string& subcommand, const fs::path& folder) {
    return fmt::format("{} {} --db {}", program(), subcommand, shell_path(folder));
}

std::string with_board_piped(const Rules& rules, const std::string& command) {
    return fmt::format("printf %s {} | {} --board -", shell_word(printable(to_json(rules))),
                       command);
}

std::string command_to_solve(const Rules& rules, const fs::path& folder) {
    const std::string command = command_on("solve", folder);
    const auto variant = find_variant(rules.name);
    if (variant && variant->rules.name == rules.name && variant->rules.board == rules.board) {
        return command + options_for(rules);
    }
    return with_board_piped(rules, command);
}

std::string command_to_solve_anew(const fs::path& folder) {
    const std::string stem = (fs::absolute(folder) / "").lexically_normal().parent_path().string();
    std::error_code ignored;
    for (int number = 2;; ++number) {
        const fs::path beside = fmt::format("{}-{}", stem, number);
        if (fs::exists(beside, ignored)) continue;
        return command_on("variants", folder) + " --json | " + command_on("solve", beside) +
               " --board -";
    }
}

Advice advice_for(const DatabaseError& error) {
    if (const auto* advised = dynamic_cast<const AdvisedError*>(&error)) return advised->advice;
    const fs::path& folder = error.remedy().folder;
    switch (error.remedy().action) {
        using enum Remedy::Action;
        case none: break;
        case create:
            if (holds_sectors(folder)) return manifest_advice(folder);
            return {"make one with", command_on("solve", folder)};
        case finish: return {"finish the database with", command_on("solve", folder)};
        case repair: return {"rebuild it with", command_on("solve", folder) + " --repair"};
        case repair_manifest: return manifest_advice(folder);
        case replace_file:
            return {"solve it again with", fmt::format("rm {} && {}", shell_path(error.file()),
                                                       command_on("solve", folder))};
        case choose_again: return {"drop the rule options, or name another folder"};
        case solve_elsewhere:
            return {"solve the game again in another folder with", command_to_solve_anew(folder)};
        case upgrade: return {"install a later one"};
        case wait: return {"wait for it to end, or stop it"};
    }
    return {};
}

std::string explain(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "out of memory";
    std::string text = error.what();
    if (const auto* fault = dynamic_cast<const DatabaseError*>(&error)) {
        const auto [words, command] = advice_for(*fault);
        if (!words.empty()) text += "; " + words;
        if (!command.empty()) text += " `" + command + '`';
    } else if (const auto* slip = dynamic_cast<const InputError*>(&error)) {
        const auto notation = slip->arguments().find("notation");
        if (notation != slip->arguments().end()) text += ": add --notation " + notation->second;
        for (const char* rule : {"captures", "shuttle"}) {
            const auto value = slip->arguments().find(rule);
            if (value == slip->arguments().end()) continue;
            text += fmt::format("; that needs the rule --{} {}", rule, value->second);
        }
    }
    return text;
}

}  // namespace moulin::tools
