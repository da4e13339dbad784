#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/commands/commands.hpp"

namespace moulin::tools {
namespace {

constexpr std::string_view first_sections = R"(.SH NAME
moulin \- solve the mill games and play them perfectly
.SH SYNOPSIS
.B moulin
.I COMMAND
.RI [ OPTION ]...
.br
.B moulin
.BR \-\-help " | " \-\-version
.SH DESCRIPTION
.B moulin solve
builds a database that holds the value of every position of Nine Men's Morris or one of its
relatives. The other commands answer from it.
Results go to standard output, and progress and errors to standard error.
.PP
A position is
.I BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND
.RI [ QUIET_PLIES ],
or a FEN as Sanmill writes it. The board lists the points in reading order as W, B or a dot.
The start is
.PP
.RS
\&.../.../.../....../.../.../... w 9 9 0
.RE
.PP
A move is written d6, d6\-d5, d6xg1 or d6\-d5xg1.
Under
.B \-\-captures each\-mill
it names a victim for each mill, as in d6xg1xa4.
.PP
Under
.B \-\-shuttle banned
a position may end with the move that a side may not play next, as in ban:d6\-d5.
After that comes an x for each capture that is still owed.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH ENVIRONMENT
.TP
.B MOULIN_HOME
Where databases are kept, each in a folder named after its rules.
The default is
.IR $XDG_DATA_HOME/moulin ,
or else
.IR \(ti/.local/share/moulin .
.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
A fault in the data: a damaged, missing or wrong database, a failed proof, or a failed write.
.TP
.B 2
A wrong call: a bad option, position, move, record or board file.
)";

/// The text as roff that prints it unchanged.
std::string roff(std::string_view text) {
    std::string escaped = "\\&";  // So that a leading dot or quote is no request.
    for (const char c : text) {
        switch (c) {
            case '\\': escaped += "\\e"; break;
            case '-': escaped += "\\-"; break;
            case '\n': escaped += ' '; break;
            default: escaped += c;
        }
    }
    return escaped;
}

/// Such as `--db DIR` or `--flying on|off`.
std::string usage(const Option& option) {
    const std::string name = option.is_positional() ? "" : option.name;
    const std::string value =
        option.choices.empty() ? option.label : fmt::to_string(fmt::join(option.choices, "|"));
    return fmt::format("\\fB{}\\fR{}\\fI{}\\fR{}", roff(name),
                       name.empty() || value.empty() ? "" : " ", roff(value),
                       option.repeats ? "..." : "");
}

void print_options(const Command& command, bool of_rules) {
    for (const Option& option : command.options) {
        if (option.name == "--help" || option.is_rule != of_rules) continue;
        fmt::print(".TP\n{}\n{}\n", usage(option), roff(option.help));
    }
}

void print_section(const Command& command) {
    std::string arguments;
    for (const Option& option : command.options) {
        if (!option.is_positional()) continue;
        arguments += option.required ? ' ' + usage(option) : " [" + usage(option) + ']';
    }
    fmt::print(".SS moulin {}{}\n{}.\n", roff(command.name), arguments, roff(command.summary));
    print_options(command, false);
    const bool has_rules = std::ranges::any_of(command.options, &Option::is_rule);
    fmt::print(".PP\n{}{}\n", has_rules ? "It takes the rule options too.\n.br\n" : "",
               roff(command.example));
}

Status print_manual(const std::vector<Command>& commands) {
    fmt::print(".TH MOULIN 1 \"\" \"moulin {}\" \"User Commands\"\n.nh\n.ad l\n{}", MOULIN_VERSION,
               first_sections);
    for (const Command& command : commands) print_section(command);
    fmt::print(".SH RULE OPTIONS\n");
    print_options(commands.front(), true);  // Every command that has them has the same.
    fmt::print("{}", closing);
    return Status::success;
}

}  // namespace

void add_manual(CommandLine& line) {
    line.add("manual", "Print the manual page, for `man -l -`",
             [&line] { return print_manual(line.commands); });
}

}  // namespace moulin::tools
