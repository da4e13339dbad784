#include "tools/options/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <optional>
#include <sstream>
#include <system_error>
#include <type_traits>
#include <utility>

#include "game/error.hpp"
#include "game/text.hpp"
#include "tools/options/numbers.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

constexpr const char* rule_heading = "Rule options";

Status fail(Status status, std::string_view message) {
    print_message(message);
    return status;
}

template <class T>
void assign(T& target, const std::string& name, const std::string& text) {
    if constexpr (std::is_same_v<T, std::string>) {
        target = text;
    } else if (const std::optional<T> number = parse_decimal<T>(text)) {
        target = *number;
    } else {
        const std::string kind = std::is_integral_v<T>
                                     ? fmt::format("a whole number, {}at most {},",
                                                   std::is_unsigned_v<T> ? "not negative and " : "",
                                                   std::numeric_limits<T>::max())
                                     : "a number";
        throw InputError(
            fmt::format("{} takes {} in decimal digits, not {}", name, kind, in_quotes(text)));
    }
}

template <class T>
void assign(std::optional<T>& target, const std::string& name, const std::string& text) {
    assign(target.emplace(), name, text);
}

void assign(std::vector<std::string>& target, const std::string& /*name*/,
            const std::string& text) {
    target.push_back(text);
}

/// CLI11 knows the units, but its numbers have no fractions and may be octal. So it is asked for
/// the size of one unit.
std::optional<std::uint64_t> to_bytes(const std::string& text) {
    const std::size_t unit_start = text.find_last_of("0123456789.") + 1;  // Or 0, from npos.
    std::string unit = to_lower("1" + text.substr(unit_start));
    std::erase(unit, ' ');
    try {
        // It rewrites the text as a number of bytes. "iB" with no prefix is a byte too.
        if (unit != "1ib" && !CLI::AsSizeValue(false)(unit).empty()) return std::nullopt;
    } catch (const CLI::ValidationError&) {
        return std::nullopt;
    }
    const double bytes =
        parse_decimal<double>(text.substr(0, unit_start)).value_or(0) * std::stod(unit);
    if (bytes <= 0 || bytes >= 1e19) return std::nullopt;
    return static_cast<std::uint64_t>(bytes);
}

OptionHelp help_for(const CLI::Option& option) {
    OptionHelp help;
    if (option.nonpositional()) help.name = option.get_name();
    help.text = option.get_description();
    help.required = option.get_required();
    help.is_rule = option.get_group() == rule_heading;
    if (option.get_items_expected_max() == 0) return help;

    // With choices, CLI11 calls the type "RULE:{on,off}".
    const std::string type = option.get_type_name();
    const std::size_t brace = type.find(":{");
    help.label = type.substr(0, brace);
    if (brace != std::string::npos) {
        std::istringstream words(type.substr(brace + 2, type.rfind('}') - brace - 2));
        for (std::string word; std::getline(words, word, ',');) help.choices.push_back(word);
    }
    help.repeats = option.get_items_expected_max() > 1;
    return help;
}

void refuse_idle(CLI::App& app, const std::vector<std::string>& idle, const std::string& why,
                 const std::function<bool()>& applies) {
    for (const std::string& each : idle) {
        app.get_option(each)->each([=](const std::string& /*value*/) {
            if (!applies()) return;
            throw InputError(fmt::format("{0} has no effect {1}; leave out {0}", each, why));
        });
    }
}

}  // namespace

void refuse_together(std::initializer_list<std::pair<std::string_view, bool>> flags) {
    std::string_view first;
    for (const auto& [name, is_set] : flags) {
        if (!is_set) continue;
        if (!first.empty()) throw InputError(fmt::format("give {} or {}, not both", first, name));
        first = name;
    }
}

void require_range(std::string_view name, int value, int least, int most) {
    if (value >= least && value <= most) return;
    throw InputError(fmt::format("{} must be from {} to {}, not {}", name, least, most, value));
}

Command Command::rules() const {
    Command command = *this;
    command.declares_rules_ = true;
    return command;
}

void Command::read_option(const std::string& name, const std::string& label,
                          const std::string& help,
                          const std::function<void(const std::string&)>& read, bool repeats) {
    const CLI::callback_t read_all = [read](const CLI::results_t& texts) {
        for (const std::string& text : texts) read(text);
        return true;
    };
    CLI::Option* added = app_->add_option(name, read_all, help)->type_name(label);
    if (repeats) added->expected(1, -1)->allow_extra_args();
    if (declares_rules_) added->group(rule_heading);
}

void Command::flag(const std::string& name, bool& target, const std::string& help) {
    app_->add_flag(name, target, help);
}

template <class T>
void Command::option(const std::string& name, const std::string& label, T& target,
                     const std::string& help) {
    const auto read = [&target, name](const std::string& text) { assign(target, name, text); };
    read_option(name, label, help, read, std::is_same_v<T, std::vector<std::string>>);
}

using Text = const std::string&;
template void Command::option(Text, Text, std::string&, Text);
template void Command::option(Text, Text, int&, Text);
template void Command::option(Text, Text, std::uint64_t&, Text);
template void Command::option(Text, Text, double&, Text);
template void Command::option(Text, Text, std::optional<std::string>&, Text);
template void Command::option(Text, Text, std::optional<int>&, Text);
template void Command::option(Text, Text, std::optional<std::uint64_t>&, Text);
template void Command::option(Text, Text, std::optional<double>&, Text);
template void Command::option(Text, Text, std::vector<std::string>&, Text);

void Command::size_option(const std::string& name, std::optional<std::uint64_t>& bytes,
                          const std::string& help) {
    read_option(name, "SIZE", help, [&bytes, name](const std::string& text) {
        bytes = to_bytes(text);
        if (bytes) return;
        throw InputError(
            fmt::format("{} takes a size such as 4G or 512M, not {}", name, in_quotes(text)));
    });
}

void Command::require(const std::string& name) {
    app_->get_option(name)->required();
}

void Command::choices(const std::string& name, const std::vector<std::string>& words) {
    app_->get_option(name)->transform(CLI::IsMember(words, CLI::ignore_case));
}

void Command::refuse_with(const std::string& option, const std::vector<std::string>& idle) {
    refuse_idle(*app_, idle, "with " + option,
                [app = app_, option] { return app->count(option) > 0; });
}

void Command::refuse_without(const std::string& option, const std::vector<std::string>& idle) {
    refuse_idle(*app_, idle, "without " + option,
                [app = app_, option] { return app->count(option) == 0; });
}

void Command::refuse(const std::vector<std::string>& idle, const std::string& why) {
    refuse_idle(*app_, idle, why, [] { return true; });
}

CommandLine::CommandLine()
    : app_(
          std::make_unique<CLI::App>("Solves the mill games and plays them perfectly.", "moulin")) {
    app_->set_version_flag("--version", "moulin " MOULIN_VERSION);
    app_->require_subcommand(0, 1);
    app_->footer("`moulin COMMAND --help` gives a command's options, and an example.");
}

CommandLine::~CommandLine() = default;

Command CommandLine::add(const std::string& name, const std::string& summary,
                         std::function<Status()> body) {
    CLI::App* subcommand = app_->add_subcommand(name, summary);
    subcommand->callback([this, body = std::move(body)] { chosen_ = body; });
    return {*this, *subcommand};
}

void CommandLine::add_group(const std::string& heading, std::initializer_list<Entry> entries) {
    for (const Entry& entry : entries) {
        entry.add(*this);
        CLI::App* added = app_->get_subcommands({}).back();
        added->group(heading)->footer(
            fmt::format("Example: moulin {} {}", added->get_name(), entry.example));
    }
}

std::vector<CommandHelp> CommandLine::help() const {
    std::vector<CommandHelp> commands;
    for (const CLI::App* command : std::as_const(*app_).get_subcommands({})) {
        commands.push_back(
            {command->get_name(), command->get_description(), command->get_footer(), {}});
        for (const CLI::Option* option : command->get_options()) {
            commands.back().options.push_back(help_for(*option));
        }
    }
    return commands;
}

Status CommandLine::run(int count, const char* const* arguments) {
    try {
        guard_standard_streams();
        const Status status = parse_and_run(count, arguments);
        flush_output();
        return status;
    } catch (const std::system_error& error) {
        if (std::ferror(stdout) == 0) return report_failure(error);
        // A reader that has seen enough, as `head` does, wants no message.
        if (error.code() == std::errc::broken_pipe) return Status::data_fault;
        return report_failure(OutputError(error.code()));
    } catch (const std::exception& error) {
        return report_failure(error);
    }
}

Status CommandLine::parse_and_run(int count, const char* const* arguments) {
    try {
        app_->parse(count, arguments);
    } catch (const CLI::Success& request) {  // For --help and --version.
        std::ostringstream text;
        app_->exit(request, text);
        fmt::print("{}", text.str());
        return Status::success;
    } catch (const CLI::ParseError& error) {
        return fail(Status::wrong_call, fmt::format("{}; see --help", printable(error.what())));
    }
    if (!chosen_) return fail(Status::wrong_call, "name a command\n\n" + app_->help());
    return chosen_();
}

Status report_failure(const std::exception& error, const std::string& source) {
    const bool wrong_call = dynamic_cast<const InputError*>(&error) != nullptr;
    return fail(wrong_call ? Status::wrong_call : Status::data_fault, source + explain(error));
}

}  // namespace moulin::tools
