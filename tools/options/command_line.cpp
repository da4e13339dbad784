#include "tools/options/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <limits>
#include <sstream>

#include "game/error.hpp"
#include "game/text.hpp"
#include "tools/options/numbers.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

/// Stores one value of the option of that name in its target.
template <class T>
void assign(T* target, const std::string& name, const std::string& text) {
    if constexpr (std::is_same_v<T, std::string>) {
        *target = text;
    } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
        target->push_back(text);
    } else if constexpr (!std::is_arithmetic_v<T>) {
        assign(&target->emplace(), name, text);
    } else if (const std::optional<T> number = parse_decimal<T>(text)) {
        *target = *number;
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

void assign(const Option::Reader& read, const std::string& /*name*/, const std::string& text) {
    read(text);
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

template <class Target>
CLI::Option* add_option(CLI::App& parser, const Option& option, const Target& target) {
    if constexpr (std::is_same_v<Target, bool*>) {
        return parser.add_flag(option.name, *target, option.help);
    } else {
        const CLI::callback_t read_all = [&](const CLI::results_t& texts) {
            for (const std::string& text : texts) assign(target, option.name, text);
            return true;
        };
        return parser.add_option(option.name, read_all, option.help)->type_name(option.label);
    }
}

void add_subcommand(CLI::App& app, const Command& command) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    parser.group(command.heading)->footer(command.example);
    for (const Option& option : command.options) {
        if (option.name == "--help") continue;  // CLI11 has its own.
        CLI::Option* added = std::visit(
            [&](const auto& target) { return add_option(parser, option, target); }, option.target);
        added->required(option.required);
        if (option.repeats) added->expected(1, -1)->allow_extra_args();
        if (option.is_rule) added->group("Rule options");
        if (!option.choices.empty())
            added->transform(CLI::IsMember(option.choices, CLI::ignore_case));
    }
}

void refuse_idle_options(const Command& command, const CLI::App& parsed) {
    for (const auto& [names, why, other, beside_other] : command.idle_options) {
        if (!other.empty() && (parsed.count(other) > 0) != beside_other) continue;
        for (const std::string& name : names) {
            if (parsed.count(name) == 0) continue;
            throw InputError(fmt::format("{0} has no effect {1}; leave out {0}", name, why));
        }
    }
}

Status parse_and_run(const std::vector<Command>& commands, int count,
                     const char* const* arguments) {
    CLI::App app("Solves the mill games and plays them perfectly.", "moulin");
    app.set_version_flag("--version", "moulin " MOULIN_VERSION);
    app.require_subcommand(0, 1);
    app.footer("`moulin COMMAND --help` gives a command's options, and an example.");
    for (const Command& command : commands) add_subcommand(app, command);
    try {
        app.parse(count, arguments);
    } catch (const CLI::Success& request) {  // For --help and --version.
        std::ostringstream text;
        app.exit(request, text);
        fmt::print("{}", text.str());
        return Status::success;
    } catch (const CLI::ParseError& error) {
        throw InputError(printable(error.what()) + "; see --help");
    }
    for (const Command& command : commands) {
        if (!app.got_subcommand(command.name)) continue;
        refuse_idle_options(command, *app.get_subcommand(command.name));
        return command.run();
    }
    throw InputError("name a command\n\n" + app.help());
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

void Command::size_option(const std::string& called, std::optional<std::uint64_t>& bytes,
                          const std::string& help) {
    read_option(called, "SIZE", help, [&bytes, called](const std::string& text) {
        bytes = to_bytes(text);
        if (bytes) return;
        throw InputError(
            fmt::format("{} takes a size such as 4G or 512M, not {}", called, in_quotes(text)));
    });
}

Option& Command::find(const std::string& called) {
    return options.at(std::ranges::find(options, called, &Option::name) - options.begin());
}

void CommandLine::add_group(const std::string& heading, std::initializer_list<Entry> entries) {
    for (const Entry& entry : entries) {
        entry.add(*this);
        Command& added = commands.back();
        added.heading = heading;
        added.example = fmt::format("Example: moulin {} {}", added.name, entry.example);
    }
}

Status CommandLine::run(int count, const char* const* arguments) const {
    try {
        guard_standard_streams();
        const Status status = parse_and_run(commands, count, arguments);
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

Status report_failure(const std::exception& error, const std::string& source) {
    print_message(source + explain(error));
    return dynamic_cast<const InputError*>(&error) != nullptr ? Status::wrong_call
                                                              : Status::data_fault;
}

}  // namespace moulin::tools
