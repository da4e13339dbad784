#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/options/numbers.hpp"

namespace moulin::tools {

/// The exit statuses, on which scripts rely.
enum class Status : int { success = 0, data_fault = 1, wrong_call = 2 };

/// Prints the error, after `source`, and returns the status that it calls for.
Status report_failure(const std::exception& error, const std::string& source = "");

/// Throws InputError if two of these flags, each with whether it is set, were given together.
void refuse_together(std::initializer_list<std::pair<std::string_view, bool>> flags);

/// Throws InputError if the value of that option or argument is out of the range.
void require_range(std::string_view name, int value, int least, int most);

// Subcommands are plain data, from which the parser, the manual page and the completions are made.
// So only one file includes CLI11, whose header takes many seconds to compile.

struct Option {
    /// Is passed each value, and throws InputError for a bad one.
    using Reader = std::function<void(const std::string&)>;

    std::string name;   ///< Such as "--db". One without dashes is that of a positional argument.
    std::string label;  ///< What stands for the value, such as "DIR"; empty for a flag.
    std::string help;
    Reader read{};
    bool repeats = false;
    bool* flag = nullptr;  ///< A flag sets this, and has no reader.
    bool required = false;
    bool is_rule = false;                ///< Listed apart, among the options of the rules.
    std::vector<std::string> choices{};  ///< Taken in either case. Empty if the value is free.

    [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
};

/// Options that have no effect beside another, or without it, and are refused there.
struct IdleOptions {
    std::vector<std::string> names;
    std::string why;      ///< Follows "has no effect".
    std::string other{};  ///< Empty if they never have one.
    bool beside_other = false;
};

/// Stores one value of the option of that name.
template <class T>
void store_value(T& target, const std::string& name, const std::string& text) {
    if constexpr (std::is_same_v<T, std::string>) {
        target = text;
    } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
        target.push_back(text);
    } else if constexpr (std::is_arithmetic_v<T>) {
        target = require_decimal<T>(name, text);
    } else {
        store_value(target.emplace(), name, text);
    }
}

struct Command {
    std::string name;
    std::string summary;
    std::function<Status()> run;
    std::string heading{};  ///< Under which `--help` lists it.
    std::string example{};  ///< A line that shows a whole call.
    std::vector<Option> options{{"--help", "", "Print this help message and exit"}};
    std::vector<IdleOptions> idle_options{};

    /// The target is a string, a number, an optional one of those, or a vector of strings.
    template <class T>
    Option& option(const std::string& called, const std::string& label, T& target,
                   const std::string& help) {
        const auto read = [&target, called](const std::string& text) {
            store_value(target, called, text);
        };
        return read_option(called, label, help, read, std::is_same_v<T, std::vector<std::string>>);
    }
    void flag(const std::string& called, bool& target, const std::string& help) {
        read_option(called, "", help, {}).flag = &target;
    }
    Option& read_option(const std::string& called, const std::string& label,
                        const std::string& help, const Option::Reader& read, bool repeats = false) {
        return options.emplace_back(Option{called, label, help, read, repeats});
    }
    /// A number of bytes above zero, such as 512M or 1.5G. The units are powers of 1024.
    void size_option(const std::string& called, std::optional<std::uint64_t>& bytes,
                     const std::string& help);

    /// It must have been declared.
    [[nodiscard]] Option& find(const std::string& called);
    void require(const std::string& called) { find(called).required = true; }
    void choices(const std::string& called, const std::vector<std::string>& words) {
        find(called).choices = words;
    }
    void refuse_with(const std::string& other, const std::vector<std::string>& idle) {
        idle_options.push_back({idle, "with " + other, other, true});
    }
    void refuse_without(const std::string& other, const std::vector<std::string>& idle) {
        idle_options.push_back({idle, "without " + other, other, false});
    }
};

/// The program's arguments: parses them, runs one subcommand and turns its errors into a status.
struct CommandLine {
    struct Entry {
        void (*add)(CommandLine&);
        const char* example;  ///< The arguments of a typical call.
    };

    std::vector<Command> commands;

    Command& add(const std::string& name, const std::string& summary,
                 const std::function<Status()>& body) {
        return commands.emplace_back(Command{name, summary, body});
    }
    /// Adds a subcommand that is a type with `void declare(Command&)` and `Status run()`.
    template <class Subcommand>
    void add(const std::string& name, const std::string& summary) {
        const auto subcommand = std::make_shared<Subcommand>();
        subcommand->declare(add(name, summary, [subcommand] { return subcommand->run(); }));
    }
    /// Adds subcommands that `--help` lists under one heading.
    void add_group(const std::string& heading, std::initializer_list<Entry> entries);

    [[nodiscard]] Status run(int count, const char* const* arguments) const;
};

}  // namespace moulin::tools
