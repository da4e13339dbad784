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

#include "tools/options/help.hpp"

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

class CommandLine;

/// One subcommand. It hides CLI11, whose header adds many seconds to each file that includes it.
class Command {
public:
    Command(const CommandLine& line, CLI::App& app) : line_(&line), app_(&app) {}

    [[nodiscard]] const CommandLine& line() const { return *line_; }

    void flag(const std::string& name, bool& target, const std::string& help);

    /// A name without dashes is a positional argument. `label` stands for the value in the help.
    /// T is std::string, int, std::uint64_t or double, an optional one, or a vector of strings.
    /// Numbers are decimal.
    template <class T>
    void option(const std::string& name, const std::string& label, T& target,
                const std::string& help);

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

private:
    const CommandLine* line_;
    CLI::App* app_;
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
