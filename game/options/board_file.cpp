#include "game/options/board_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>

#include "game/error.hpp"
#include "game/json.hpp"
#include "game/rules_json.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

constexpr std::size_t max_name_bytes = 100;

InputError wrong(std::string_view key, std::string_view wanted, const Json& found) {
    return InputError{
        fmt::format("\"{}\" must be {}, not {}", key, wanted, in_quotes(found.dump()))};
}

/// The library's own explanation, without its error code or an endless quotation.
InputError syntax_error(std::string_view text, const Json::parse_error& error) {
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

/// An object whose keys are all known, and in lower case with underscores.
Json parse_file(std::string_view text) {
    if (text.size() > max_board_file_bytes) {
        throw InputError(
            fmt::format("the file is larger than the limit of {} bytes", max_board_file_bytes));
    }
    if (trim(text).empty()) throw InputError("the file is empty");
    // The parser would take a NUL for the end of the text.
    if (text.find('\0') != std::string_view::npos) throw InputError("the file is not text");
    Json parsed;
    try {
        parsed = parse_json(
            text, {max_board_file_nesting, /*allows_comments=*/true, /*strict_keys=*/true});
    } catch (const Json::parse_error& error) {
        throw syntax_error(text, error);
    } catch (const Json::out_of_range&) {
        throw InputError("a number is far too large");
    }
    if (!parsed.is_object()) {
        throw InputError(R"(a board file is one object, with "points", "lines" and "stones")");
    }
    std::vector<std::string_view> known = {"name", "points", "lines"};
    for (const Rule& rule : rule_table()) known.push_back(rule.key);
    Json file = Json::object();
    for (const auto& item : parsed.items()) {
        const std::string key = spelt_with('_', item.key());
        if (std::ranges::count(known, key) == 0) {
            throw InputError(fmt::format("unknown key {}; the keys are {}", in_quotes(item.key()),
                                         fmt::join(known, ", ")));
        }
        if (file.contains(key)) throw InputError(fmt::format("\"{}\" is given twice", key));
        file[key] = item.value();
    }
    return file;
}

const Json& required(const Json& file, const char* key) {
    if (!file.contains(key)) throw InputError(fmt::format("\"{}\" is missing", key));
    return file[key];
}

/// Point names, given as a list or as one text such as "a7-d7-g7".
std::vector<std::string> read_names(const Json& value, std::string_view key,
                                    std::string_view wanted) {
    std::vector<std::string> names;
    if (value.is_array() &&
        std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_string))) {
        for (const Json& name : value) names.emplace_back(trim(name.get<std::string>()));
        return names;
    }
    if (!value.is_string()) throw wrong(key, wanted, value);
    std::string text = value.get<std::string>();
    for (const std::string_view joint : {"-", ",", "–", "—"}) {
        for (auto at = text.find(joint); at != std::string::npos; at = text.find(joint, at)) {
            std::fill_n(&text[at], joint.size(), ' ');
        }
    }
    for (std::string_view rest = trim(text); !rest.empty();) names.emplace_back(take_word(rest));
    return names;
}

int read_number(const Json& value, std::string_view key, std::string_view wanted) {
    const double number = value.is_number() ? value.get<double>() : 0.5;
    if (number < -1e9 || number > 1e9) throw wrong(key, "far smaller", value);
    const int whole = static_cast<int>(number);
    if (number != whole) throw wrong(key, wanted, value);
    return whole;
}

/// A text is read as the rule's option reads it, where JSON has no other way to say the same.
RuleValue read_rule(const Rule& rule, const Json& value) {
    const std::string text = value.is_string() ? value.get<std::string>() : "";
    switch (rule.kind) {
        case Rule::Kind::on_off:
            if (!value.is_boolean()) throw wrong(rule.key, "true or false, without quotes", value);
            return value.get<bool>();
        case Rule::Kind::number: return read_number(value, rule.key, "a whole number");
        case Rule::Kind::limit:
            if (value.is_null() || spelt_with('-', text) == "none") return std::nullopt;
            return read_number(value, rule.key, "a whole number or null");
        case Rule::Kind::choice:
            if (std::ranges::count(rule.words, spelt_with('-', text)) > 0)
                return rule.read(text, rule.key);
            throw wrong(rule.key, fmt::format("one of \"{}\"", fmt::join(rule.words, "\", \"")),
                        value);
        case Rule::Kind::by_color: break;
    }
    if (text.find(':') != std::string::npos) return rule.read(text, in_quotes(rule.key));
    constexpr std::string_view wanted = "a whole number, or a list of White's and Black's";
    const bool is_pair = value.is_array() && value.size() == 2;
    const int white = read_number(is_pair ? value[0] : value, rule.key, wanted);
    const int black = is_pair ? read_number(value[1], rule.key, wanted) : white;
    return rule.read(fmt::format("{}:{}", white, black), rule.key);
}

Json write_rule(const Rule& rule, RuleValue value) {
    if (!value) return nullptr;
    if (rule.kind == Rule::Kind::on_off) return *value != 0;
    const auto [white, black] = ByColor::of(*value);
    if (rule.kind == Rule::Kind::by_color && white != black) return {white, black};
    return rule.kind == Rule::Kind::choice ? Json(rule.spell(value)) : Json(*value);
}

std::string read_name(const Json& file) {
    if (!file.contains("name")) return "custom";
    const Json& value = file["name"];
    std::string name(value.is_string() ? trim(value.get_ref<const std::string&>()) : "");
    // Commands print the name, so it must be harmless as it stands.
    if (name.empty() || name.size() > max_name_bytes || printable(name) != name) {
        throw wrong("name", fmt::format("one line of text of 1 to {} bytes", max_name_bytes),
                    value);
    }
    return name;
}

/// The ways to stand each side's stones, or fewer, on that many points.
double arrangements(int points, ByColor stones, std::optional<int> endgame_stones) {
    double total = 0;
    double whites = 1;
    for (int white = 0; white <= stones.white; ++white) {
        double blacks = 1;
        for (int black = 0; black <= stones.black; ++black) {
            const bool is_solved = !endgame_stones || (std::min(white, black) >= min_stones &&
                                                       white + black <= *endgame_stones);
            total += is_solved ? whites * blacks : 0;
            blacks *= (points - white - black) / (black + 1.0);
        }
        whites *= (points - white) / (white + 1.0);
    }
    return total;
}

InputError too_large(int points, RuleValue stones, std::optional<int> endgame_stones) {
    const double count = arrangements(points, ByColor::of(stones.value()), endgame_stones);
    constexpr std::array units = {"MB", "GB", "TB", "PB"};
    // No logarithm, which would make every program that links the static library name libm.
    std::size_t unit = 0;
    double size = count / 1e6;
    for (; size >= 1000 && unit + 1 < units.size(); ++unit) size /= 1000;
    return InputError{fmt::format(
        "the board is too large: it has {} points, and the limit is {}. With {} stones a side{} it "
        "has {:.2g} arrangements, which would need {:.3g} {} at a byte each",
        points, max_points, find_rule("stones")->spell(stones),
        endgame_stones ? fmt::format(", in the endgames of up to {},", *endgame_stones) : "", count,
        size, units[unit])};
}

std::vector<std::vector<std::string>> read_lines(const Json& file) {
    constexpr std::string_view wanted = R"(a list of lines such as "a1-b1-c1")";
    if (!required(file, "lines").is_array()) throw wrong("lines", wanted, file["lines"]);
    std::vector<std::vector<std::string>> lines;
    for (const Json& line : file["lines"]) lines.push_back(read_names(line, "lines", wanted));
    return lines;
}

}  // namespace

BoardFile parse_board_file(std::string_view text, const GivenRules& options,
                           std::optional<int> endgame_stones) {
    const Json file = parse_file(text);
    const RuleValue stones = read_rule(*find_rule("stones"), required(file, "stones"));
    const std::vector<std::string> points = read_names(
        required(file, "points"), "points", R"(names such as "a1 b1 c1", or a list of names)");
    if (points.size() > max_points) {
        throw too_large(static_cast<int>(points.size()),
                        options.has("stones") ? options.get("stones") : stones, endgame_stones);
    }
    Rules defaults{read_name(file), {points, read_lines(file)}};
    GivenRules given;
    for (const Rule& rule : rule_table()) {
        const auto value = file.find(std::string(rule.key));
        if (value != file.end()) given.set(rule, read_rule(rule, *value));
    }
    return {given.applied_to(std::move(defaults)), given};
}

std::string board_file_text(const Rules& rules, bool every_rule) {
    std::vector<std::string> lines;
    for (const Line& line : rules.board.lines()) lines.push_back(rules.board.names(line, '-'));
    Json file = {{"name", rules.name},
                 {"points", rules.board.names(rules.board.points())},
                 {"lines", lines}};
    for (const Rule& rule : rule_table()) {
        if (!every_rule && !rule.is_written(rules)) continue;
        file[std::string(rule.key)] = write_rule(rule, rule.get(rules));
    }
    return file.dump(2);
}

std::string to_json(const Rules& rules) {
    return board_file_text(rules, /*every_rule=*/false);
}

Rules parse_rules(std::string_view text) {
    return parse_board_file(text).rules;
}

}  // namespace moulin
