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

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own name.
class App;
}

namespace moulin::tools {

/// The exit statuses, on which scripts rely.
enum class Status : int { success = 0, data_fault = 1, wrong_call = 2 };

/// Prints the error, after `source`, and returns the status that it calls for.
Status report_failure(const std::exception& error, const std::string& source = "");

/// Throws InputError if two of these flags, each with whether it is set, were given together.
void refuse_together(std::initializer_list<std::pair<std::string_view, bool>> flags);

/// Throws InputError if the value of that option or argument is out of the range.
void require_range(std::string_view name, int value, int least, int most);

// The help texts as data. The manual page and the completions are made from them.

struct OptionHelp {
    std::string name;   ///< Such as "--db"; empty for a positional argument.
    std::string label;  ///< What stands for the value, such as "DIR"; empty for a flag.
    std::string text;
    std::vector<std::string> choices;  ///< Empty if the value is free.
    bool required = false;
    bool repeats = false;
    bool is_rule = false;
};

struct CommandHelp {
    std::string name;
    std::string summary;
    std::string example;  ///< A line that shows a whole call.
    std::vector<OptionHelp> options;
};

class CommandLine;

/// One subcommand. It hides CLI11, whose header adds many seconds to each file that includes it.
class Command {
public:
    Command(const CommandLine& line, CLI::App& app) : line_(&line), app_(&app) {}

    [[nodiscard]] const CommandLine& line() const { return *line_; }

    /// The same command, for declaring the options that `--help` lists apart as those of the rules.
    [[nodiscard]] Command rules() const;

    void flag(const std::string& name, bool& target, const std::string& help);

    /// A name without dashes is a positional argument. `label` stands for the value in the help.
    /// T is std::string, int, std::uint64_t or double, an optional one, or a vector of strings.
    /// Numbers are decimal.
    template <class T>
    void option(const std::string& name, const std::string& label, T& target,
                const std::string& help);

    /// An option whose every value is passed to `read`, which throws InputError for a bad one.
    void read_option(const std::string& name, const std::string& label, const std::string& help,
                     const std::function<void(const std::string&)>& read, bool repeats = false);

    /// A number of bytes above zero, such as 512M or 1.5G. The units are powers of 1024.
    void size_option(const std::string& name, std::optional<std::uint64_t>& bytes,
                     const std::string& help);

    /// The option of that name must be given.
    void require(const std::string& name);
    /// The option of that name takes only these words, in either case.
    void choices(const std::string& name, const std::vector<std::string>& words);
    /// The `idle` options have no effect beside `option`, and are refused there. Declare all first.
    void refuse_with(const std::string& option, const std::vector<std::string>& idle);
    /// The same for those that have none without it.
    void refuse_without(const std::string& option, const std::vector<std::string>& idle);
    /// The same for those that never have one in this command. `why` follows "has no effect".
    void refuse(const std::vector<std::string>& idle, const std::string& why);

private:
    const CommandLine* line_;
    CLI::App* app_;
    bool declares_rules_ = false;
};

/// The program's arguments: parses them, runs one subcommand and turns its errors into a status.
class CommandLine {
public:
    CommandLine();
    CommandLine(const CommandLine&) = delete;
    CommandLine& operator=(const CommandLine&) = delete;
    ~CommandLine();

    /// Adds a subcommand: a type with `void declare(Command&)` and `Status run()`.
    template <class Subcommand>
    void add(const std::string& name, const std::string& summary) {
        const auto subcommand = std::make_shared<Subcommand>();
        Command command = add(name, summary, [subcommand] { return subcommand->run(); });
        subcommand->declare(command);
    }

    struct Entry {
        void (*add)(CommandLine&);
        const char* example;  ///< The arguments of a typical call.
    };
    /// Adds subcommands that `--help` lists under one heading.
    void add_group(const std::string& heading, std::initializer_list<Entry> entries);

    /// Every subcommand with its options, in the order in which they were added.
    [[nodiscard]] std::vector<CommandHelp> help() const;

    [[nodiscard]] Status run(int count, const char* const* arguments);

private:
    Command add(const std::string& name, const std::string& summary, std::function<Status()> body);
    Status parse_and_run(int count, const char* const* arguments);

    std::unique_ptr<CLI::App> app_;
    std::function<Status()> chosen_;
};

}  // namespace moulin::tools
