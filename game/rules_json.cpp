#include "game/rules_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "game/error.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

using nlohmann::json;

constexpr std::size_t max_name_bytes = 100;

constexpr std::array<std::string_view, 11> known_keys = {"name",
                                                         "points",
                                                         "lines",
                                                         "stones",
                                                         "flying",
                                                         "slide_while_placing",
                                                         "first_mill_wins",
                                                         "mill_capture",
                                                         "full_board",
                                                         "move_limit",
                                                         "distance"};

/// Keys have underscores and choices have hyphens, which nobody should have to remember.
std::string spelt_with(char joint, std::string_view word) {
    std::string spelt = to_lower(trim(word));
    std::replace_if(
        spelt.begin(), spelt.end(), [](char c) { return c == '-' || c == '_' || c == ' '; }, joint);
    return spelt;
}

InputError wrong(std::string_view key, std::string_view wanted, const json& found) {
    return InputError{
        fmt::format("\"{}\" must be {}, not {}", key, wanted, in_quotes(found.dump()))};
}

/// The library's own explanation, without its error code or an endless quotation.
InputError syntax_error(std::string_view text, const json::parse_error& error) {
    const std::size_t at = std::min(error.byte, text.size()) - 1;
    const std::string_view before = text.substr(0, at);
    std::string_view cause = error.what();
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) {
        cause.remove_prefix(dash + 3);
    }
    cause = cause.substr(0, cause.find("; last read"));
    if (trim(before).ends_with(',') && (text[at] == ']' || text[at] == '}')) {
        cause = "no comma may follow the last item";
    }
    std::string_view line = text.substr(before.rfind('\n') + 1);
    line = trim(line.substr(0, line.find('\n')));
    return InputError{fmt::format("line {} is not valid JSON: {}{}",
                                  std::ranges::count(before, '\n') + 1, printable(cause),
                                  line.empty() ? "" : ", in " + in_quotes(line))};
}

/// An object whose keys are all known, and spelt as in `known_keys`.
json parse_file(std::string_view text) {
    if (text.size() > max_board_file_bytes) {
        throw InputError(
            fmt::format("the file is larger than the limit of {} bytes", max_board_file_bytes));
    }
    if (trim(text).empty()) throw InputError("the file is empty");
    // The parser would take a NUL for the end of the text.
    if (text.find('\0') != std::string_view::npos) throw InputError("the file is not text");
    std::set<std::string> keys;
    const auto watch = [&](int depth, json::parse_event_t event, const json& part) {
        if (depth > max_board_file_nesting) {
            throw InputError(
                fmt::format("lists nest deeper than the limit of {}", max_board_file_nesting));
        }
        if (event != json::parse_event_t::key || depth != 1) return true;
        const auto& written = part.get_ref<const std::string&>();
        const std::string key = spelt_with('_', written);
        if (std::ranges::count(known_keys, key) == 0) {
            throw InputError(fmt::format("unknown key {}; the keys are {}", in_quotes(written),
                                         fmt::join(known_keys, ", ")));
        }
        if (!keys.insert(key).second) throw InputError(fmt::format("\"{}\" is given twice", key));
        return true;
    };
    json parsed;
    try {
        parsed = json::parse(text, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const json::parse_error& error) {
        throw syntax_error(text, error);
    } catch (const json::out_of_range&) {
        throw InputError("a number is far too large");
    }
    if (!parsed.is_object()) {
        throw InputError(R"(a board file is one object, with "points", "lines" and "stones")");
    }
    json file = json::object();
    for (const auto& item : parsed.items()) file[spelt_with('_', item.key())] = item.value();
    return file;
}

const json& required(const json& file, const char* key) {
    if (!file.contains(key)) throw InputError(fmt::format("\"{}\" is missing", key));
    return file[key];
}

/// Point names, given as a list or as one text such as "a7-d7-g7". None for any other value.
std::optional<std::vector<std::string>> read_names(const json& value) {
    std::vector<std::string> names;
    if (value.is_array()) {
        for (const json& name : value) {
            if (!name.is_string()) return std::nullopt;
            names.emplace_back(trim(name.get_ref<const std::string&>()));
        }
        return names;
    }
    if (!value.is_string()) return std::nullopt;
    std::string text = value.get<std::string>();
    for (const std::string_view joint : {"-", ",", "–", "—"}) {
        for (auto at = text.find(joint); at != std::string::npos; at = text.find(joint, at)) {
            std::fill_n(&text[at], joint.size(), ' ');
        }
    }
    for (std::string_view rest = trim(text); !rest.empty();) names.emplace_back(take_word(rest));
    return names;
}

int read_number(const json& value, std::string_view key, std::string_view wanted) {
    const double number = value.is_number() ? value.get<double>() : 0.5;
    if (number != std::floor(number)) throw wrong(key, wanted, value);
    if (std::abs(number) > 1e9) throw wrong(key, "far smaller", value);
    return static_cast<int>(number);
}

bool read_switch(const json& file, const char* key, bool otherwise) {
    if (!file.contains(key)) return otherwise;
    if (!file[key].is_boolean()) throw wrong(key, "true or false, without quotes", file[key]);
    return file[key].get<bool>();
}

bool is_word(const json& value, std::string_view word) {
    return value.is_string() && spelt_with('-', value.get<std::string>()) == word;
}

/// The first choice is the default.
template <class Enum>
Enum read_choice(const json& file, const char* key, std::initializer_list<Enum> choices) {
    if (!file.contains(key)) return *choices.begin();
    std::vector<std::string> words;
    for (const Enum choice : choices) {
        words.push_back(to_string(choice));
        if (is_word(file[key], words.back())) return choice;
    }
    throw wrong(key, fmt::format("one of \"{}\"", fmt::join(words, "\", \"")), file[key]);
}

std::string read_name(const json& file) {
    if (!file.contains("name")) return "custom";
    const json& value = file["name"];
    std::string name(value.is_string() ? trim(value.get_ref<const std::string&>()) : "");
    // Commands print the name, so it must be harmless as it stands.
    if (name.empty() || name.size() > max_name_bytes || printable(name) != name) {
        throw wrong("name", fmt::format("one line of text of 1 to {} bytes", max_name_bytes),
                    value);
    }
    return name;
}

/// The ways to stand up to `stones` stones of each colour on that many points.
double arrangements(double points, int stones) {
    double total = 0;
    double whites = 1;
    for (int white = 0; white <= stones; ++white) {
        double blacks = 1;
        for (int black = 0; black <= stones; ++black) {
            total += whites * blacks;
            blacks *= (points - white - black) / (black + 1);
        }
        whites *= (points - white) / (white + 1);
    }
    return total;
}

InputError too_large(std::size_t points, int stones) {
    stones = std::clamp(stones, min_stones, max_stones);
    const double count = arrangements(static_cast<double>(points), stones);
    constexpr std::array units = {"MB", "GB", "TB", "PB"};
    const int unit = std::clamp(static_cast<int>(std::log10(count)) / 3 - 2, 0, 3);
    return InputError{fmt::format(
        "the board is too large: it has {} points, and the limit is {}. With {} stones a side it "
        "has "
        "{:.2g} arrangements, which would need {:.3g} {} at a byte each",
        points, max_points, stones, count, count / std::pow(1000, unit + 2), units[unit])};
}

Board read_board(const json& file, int stones) {
    const auto points = read_names(required(file, "points"));
    if (!points)
        throw wrong("points", R"(names such as "a1 b1 c1", or a list of names)", file["points"]);
    if (points->size() > max_points) throw too_large(points->size(), stones);

    constexpr std::string_view wanted = R"(a list of lines such as "a1-b1-c1")";
    if (!required(file, "lines").is_array()) throw wrong("lines", wanted, file["lines"]);
    std::vector<std::vector<std::string>> lines;
    for (const json& line : file["lines"]) {
        auto names = read_names(line);
        if (!names) throw wrong("lines", wanted, line);
        lines.push_back(std::move(*names));
    }
    return {*points, lines};
}

}  // namespace

Rules parse_rules(std::string_view text) {
    const json file = parse_file(text);
    const int stones = read_number(required(file, "stones"), "stones", "a whole number");
    Rules rules{read_name(file), read_board(file, stones), stones};
    rules.flying = read_switch(file, "flying", true);
    rules.slide_while_placing = read_switch(file, "slide_while_placing", false);
    rules.first_mill_wins = read_switch(file, "first_mill_wins", false);
    rules.mill_capture = read_choice(
        file, "mill_capture", {MillCapture::last_resort, MillCapture::never, MillCapture::always});
    rules.full_board = read_choice(file, "full_board", {FullBoard::loss, FullBoard::draw});
    rules.metric = read_choice(file, "distance", {Metric::capture, Metric::end});
    if (rules.metric == Metric::end) rules.move_limit.reset();
    if (file.contains("move_limit")) {
        const json& limit = file["move_limit"];
        rules.move_limit.reset();
        if (!limit.is_null() && !is_word(limit, "none")) {
            rules.move_limit = read_number(limit, "move_limit", "a whole number or null");
        }
    }
    validate(rules);
    return rules;
}

std::string to_json(const Rules& rules) {
    std::vector<std::string> lines;
    for (const Line& line : rules.board.lines()) lines.push_back(rules.board.names(line, '-'));
    const nlohmann::ordered_json file = {
        {"name", rules.name},
        {"points", rules.board.names(rules.board.points())},
        {"lines", lines},
        {"stones", rules.stones},
        {"flying", rules.flying},
        {"slide_while_placing", rules.slide_while_placing},
        {"first_mill_wins", rules.first_mill_wins},
        {"mill_capture", to_string(rules.mill_capture)},
        {"full_board", to_string(rules.full_board)},
        {"move_limit", rules.move_limit ? json(*rules.move_limit) : json()},
        {"distance", to_string(rules.metric)}};
    return file.dump(2);
}

}  // namespace moulin
