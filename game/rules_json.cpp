#include "game/rules_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "game/error.hpp"

namespace moulin {
namespace {

using nlohmann::json;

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

/// Point names, given as a list or as one text such as "a7-d7-g7".
std::vector<std::string> read_names(const json& names) {
    if (!names.is_string()) return names.get<std::vector<std::string>>();
    std::string text = names.get<std::string>();
    std::replace(text.begin(), text.end(), '-', ' ');
    std::istringstream words(text);
    std::vector<std::string> found;
    for (std::string word; words >> word;) found.push_back(word);
    return found;
}

template <class Enum>
Enum read_choice(const json& file, const char* key, std::initializer_list<Enum> choices) {
    if (!file.contains(key)) return *choices.begin();
    std::vector<std::string> words;
    for (const Enum choice : choices) {
        words.push_back(to_string(choice));
        if (file[key] == words.back()) return choice;
    }
    throw InputError(fmt::format("\"{}\" must be one of {}", key, fmt::join(words, ", ")));
}

Rules read_rules(const json& file) {
    for (const auto& item : file.items()) {
        if (std::find(known_keys.begin(), known_keys.end(), item.key()) == known_keys.end()) {
            throw InputError(fmt::format("unknown key \"{}\"; the keys are {}", item.key(),
                                         fmt::join(known_keys, ", ")));
        }
    }
    std::vector<std::vector<std::string>> lines;
    for (const json& line : file.at("lines")) lines.push_back(read_names(line));
    Rules rules{file.value("name", "custom"), Board(read_names(file.at("points")), lines)};
    rules.stones = file.at("stones").get<int>();
    rules.flying = file.value("flying", true);
    rules.slide_while_placing = file.value("slide_while_placing", false);
    rules.first_mill_wins = file.value("first_mill_wins", false);
    rules.mill_capture = read_choice(
        file, "mill_capture", {MillCapture::last_resort, MillCapture::never, MillCapture::always});
    rules.full_board = read_choice(file, "full_board", {FullBoard::loss, FullBoard::draw});
    rules.metric = read_choice(file, "distance", {Metric::capture, Metric::end});
    if (rules.metric == Metric::end) rules.move_limit.reset();
    if (file.contains("move_limit")) {
        const json& limit = file["move_limit"];
        rules.move_limit = limit.is_null() ? std::nullopt : std::optional(limit.get<int>());
    }
    validate(rules);
    return rules;
}

}  // namespace

Rules parse_rules(std::string_view text) {
    try {
        return read_rules(json::parse(text));
    } catch (const json::exception& error) {
        throw InputError(error.what());
    }
}

std::string to_json(const Rules& rules) {
    const auto names = [&](const auto& points, const char* separator) {
        std::vector<std::string> words;
        for (const Point point : points) words.push_back(rules.board.name(point));
        return fmt::format("{}", fmt::join(words, separator));
    };
    std::vector<std::string> lines;
    for (const Line& line : rules.board.lines()) lines.push_back(names(line, "-"));
    const nlohmann::ordered_json file = {
        {"name", rules.name},
        {"points", names(rules.board.points(), " ")},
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
