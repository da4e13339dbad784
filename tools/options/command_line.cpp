#include "tools/options/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <sstream>

#include "game/error.hpp"
#include "game/text.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

/// A number and a unit, which is one of B, K, KB, Ki, KiB and the like, in either case, or none.
std::optional<std::uint64_t> to_bytes(const std::string& text) {
    const std::size_t unit_start = text.find_last_of("0123456789.") + 1;  // Or 0, from npos.
    std::string unit = to_lower(trim(text.substr(unit_start)));
    std::erase(unit, ' ');
    const std::size_t power = std::string_view("kmgtpe").find(unit[0]) + 1;  // Likewise.
    const std::string rest = unit.substr(power > 0 ? 1 : 0);
    if (unit == "i" || !(rest.empty() || rest == "b" || rest == "i" || rest == "ib"))
        return std::nullopt;
    const double bytes =
        parse_decimal<double>(text.substr(0, unit_start)).value_or(0) * std::pow(1024, power);
    if (bytes <= 0 || bytes >= 1e19) return std::nullopt;
    return static_cast<std::uint64_t>(bytes);
}

void add_subcommand(CLI::App& app, const Command& command) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    parser.group(command.heading)->footer(command.example);
    for (const Option& option : command.options) {
        if (option.name == "--help") continue;  // CLI11 has its own.
        if (option.flag != nullptr) {
            parser.add_flag(option.name, *option.flag, option.help);
            continue;
        }
        const CLI::callback_t read_all = [&](const CLI::results_t& texts) {
            std::ranges::for_each(texts, option.read);
            return true;
        };
        CLI::Option* added = parser.add_option(option.name, read_all, option.help);
        added->type_name(option.label)->required(option.required);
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
