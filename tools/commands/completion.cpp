#include <fmt/format.h>

#include "game/variants.hpp"
#include "tools/commands/commands.hpp"

namespace moulin::tools {
namespace {

using Commands = std::vector<Command>;

/// The words that the option's value may be, each followed by a space.
std::string words_for(const Option& option) {
    std::string words;
    for (const std::string& choice : option.choices) words += choice + ' ';
    if (option.name == "--variant") {
        for (const Variant& variant : variants()) words += variant.rules.name + ' ';
    }
    return words;
}

/// With a backslash before each of `special`.
std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char c : text) {
        if (special.find(c) != std::string_view::npos) result += '\\';
        result += c == '\n' ? ' ' : c;
    }
    return result;
}

std::string bash_value(const Option& option) {
    if (option.label == "DIR") return "kind=dirnames";
    if (option.label == "FILE") return "kind=default";
    return fmt::format("words='{}'", words_for(option));
}

void print_bash(const Commands& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += command.name + ' ';
        std::string flags;
        std::string argument;
        for (const Option& option : command.options) {
            if (option.is_positional()) {
                if (argument.empty()) argument = bash_value(option);
                continue;
            }
            flags += option.name + ' ';
            if (option.label.empty()) continue;
            cases += fmt::format("        '{} {} '*) {} ;;\n", command.name, option.name,
                                 bash_value(option));
        }
        cases += fmt::format("        '{} '*' -'*) words='{}' ;;\n", command.name, flags);
        if (!argument.empty()) {
            cases += fmt::format("        '{} '*) {} ;;\n", command.name, argument);
        }
    }
    fmt::print(R"sh(_moulin() {{
    local word=$2 previous=$3 words='' kind=''
    # Bash breaks --name=value into three words.
    if [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
    if ((COMP_CWORD == 1)); then
        words='{}--help --version'
    else case "${{COMP_WORDS[1]}} $previous $word" in
{}    esac fi
    # With no reply, bash completes file names itself if an option says so.
    if [[ -n $kind ]]; then compopt -o "$kind"; fi
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -F _moulin moulin
)sh",
               names, cases);
}

/// An argument of zsh's `_arguments`, in double quotes.
std::string zsh_specification(const Option& option) {
    const std::string words = words_for(option);
    const std::string action = option.label == "DIR"    ? "_files -/"
                               : option.label == "FILE" ? "_files"
                               : words.empty()          ? " "
                                                        : '(' + words + ')';
    std::string text = option.repeats ? "*" : "";
    if (!option.is_positional()) {
        text += fmt::format("{}{}[{}]", option.name, option.label.empty() ? "" : "=",
                            escaped(option.help, "\\[]:"));
    }
    if (!option.label.empty()) text += fmt::format(":{}:{}", escaped(option.label, ":"), action);
    return '"' + escaped(text, "\\\"$`") + '"';
}

void print_zsh(const Commands& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names +=
            fmt::format("        \"{}:{}\"\n", command.name, escaped(command.summary, "\\\"$`"));
        cases += fmt::format("        {}) _arguments", command.name);
        for (const Option& option : command.options) {
            cases += " \\\n            " + zsh_specification(option);
        }
        cases += " ;;\n";
    }
    fmt::print(R"sh(#compdef moulin
_moulin() {{
    local -a subcommands=(
{}    )
    if ((CURRENT == 2)); then
        _describe command subcommands
        return
    fi
    shift words
    ((CURRENT--))
    case $words[1] in
{}    esac
}}
if [[ $funcstack[1] == _moulin ]]; then _moulin "$@"; else compdef _moulin moulin; fi
)sh",
               names, cases);
}

std::string fish_value(const Option& option) {
    if (option.label == "DIR") return " -a '(__fish_complete_directories)'";
    if (option.label == "FILE") return " -F";
    const std::string words = words_for(option);
    return words.empty() ? "" : " -a '" + words + "'";
}

void print_fish(const Commands& commands) {
    fmt::print("complete -c moulin -f\n");
    for (const Command& command : commands) {
        fmt::print("complete -c moulin -n __fish_use_subcommand -a {} -d '{}'\n", command.name,
                   escaped(command.summary, "\\'"));
        for (const Option& option : command.options) {
            std::string text = fish_value(option);
            if (!option.is_positional()) {
                const char* value = option.label.empty()     ? ""
                                    : option.label == "FILE" ? " -r"
                                                             : " -x";
                text = fmt::format(" -l {}{}{}", option.name.substr(2), value, text);
            }
            if (text.empty()) continue;
            fmt::print("complete -c moulin -n '__fish_seen_subcommand_from {}'{} -d '{}'\n",
                       command.name, text, escaped(option.help, "\\'"));
        }
    }
}

}  // namespace

void add_completion(CommandLine& line) {
    const auto shell = std::make_shared<std::string>();
    const auto run = [&line, shell] {
        if (*shell == "bash") print_bash(line.commands);
        if (*shell == "fish") print_fish(line.commands);
        if (*shell == "zsh") print_zsh(line.commands);
        return Status::success;
    };
    Command& command =
        line.add("completion", "Print a script that completes these commands in a shell", run);
    Option& option = command.option("shell", "SHELL", *shell, "The shell that will read it");
    option.choices = {"bash", "fish", "zsh"};
    option.required = true;
}

}  // namespace moulin::tools
