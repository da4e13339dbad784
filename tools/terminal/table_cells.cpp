#include "tools/terminal/table_cells.hpp"

#include <fmt/format.h>

#include "game/text.hpp"

namespace moulin::tools {
namespace {

/// An apostrophe keeps a spreadsheet from running what follows. One that is set to split at the
/// `separators` sees the start of a cell after each of those too. Quotes are doubled.
std::string guarded(std::string_view text, std::string_view separators) {
    constexpr std::string_view formula_starts = "=+-@";
    std::string cell;
    bool at_start = true;
    for (const char c : text) {
        if (at_start && formula_starts.find(c) != std::string_view::npos) cell += '\'';
        at_start =
            separators.find(c) != std::string_view::npos || (at_start && (c == ' ' || c == '"'));
        cell.append(c == '"' ? 2 : 1, c);
    }
    return cell;
}

}  // namespace

std::string percent_text(std::uint64_t part, std::uint64_t whole) {
    if (whole == 0) return "-";
    return fmt::format("{:.2f}%", 100 * static_cast<double>(part) / static_cast<double>(whole));
}

// Not by `fmt::formatted_size`, which clang cannot link against an fmt that g++ built.
std::size_t width_of(const std::string& text) {
    const std::size_t ample = 2 * text.size();
    return ample - (fmt::format("{:{}}", text, ample).size() - text.size());
}

std::string csv_text(std::string_view text) {
    return '"' + guarded(text, ";") + '"';
}

std::string tsv_text(std::string_view text) {
    const std::string cell = guarded(printable(text), ";,");
    return cell.find('"') == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace moulin::tools
