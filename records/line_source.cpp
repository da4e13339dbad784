#include "records/line_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "game/error.hpp"
#include "records/foreign/json_games.hpp"
#include "records/record_reader.hpp"

namespace moulin {

RecordLineSource::RecordLineSource(ByteSource source, Notation notation)
    : lines_(std::move(source), RecordReader::max_line_bytes), scanner_(notation) {}

std::optional<std::string> RecordLineSource::next_text() {
    if (read_ahead_) return std::exchange(read_ahead_, std::nullopt);
    try {
        const auto text = lines_.next();
        if (!text) return std::nullopt;
        bytes_ += text->size() + 1;
        require_at_most(bytes_, RecordReader::max_record_bytes, "bytes");
        return std::string(*text);
    } catch (const InputError&) {
        line_number_ = lines_.line_number();
        throw;
    }
}

std::optional<RecordLine> RecordLineSource::next(bool after_tags,
                                                 std::vector<std::string>& warnings) {
    while (from_json_.empty()) {
        const std::optional<std::string> text = next_text();
        line_number_ = lines_.line_number();
        if (!text) return std::nullopt;
        const std::string_view line = trim(*text);
        if (scanner_.unclosed() || (after_tags && line.starts_with('{')))
            return read_record_line(line, scanner_);
        if (line == "{" || line == "[") {
            do {
                read_ahead_.reset();
                read_ahead_ = next_text();
            } while (read_ahead_ && trim(*read_ahead_).empty());
        }
        const bool is_json = JsonGatherer::begins(line, read_ahead_.value_or(""));
        if (!is_json) return read_record_line(line, scanner_);
        read_json(*text, warnings);
    }
    RecordLine line = std::move(from_json_.front());
    from_json_.pop_front();
    return line;
}

void RecordLineSource::read_json(const std::string& first_line,
                                 std::vector<std::string>& warnings) {
    JsonGatherer json;
    std::optional<std::string> text = first_line;
    while (text && !json.add(*text)) text = next_text();
    JsonGames found;
    try {
        found = read_json_games(json.text());
    } catch (const InputError& error) {
        from_json_.push_back({RecordLine::Kind::broken_json, error.what()});
        return;
    }
    for (auto& [tags, moves] : found.games) {
        MoveScanner scanner(scanner_.notation());
        std::vector<Token> tokens = scanner.scan_lines(moves);
        if (scanner.unclosed()) tokens.push_back({Token::Kind::unknown, moves});
        tokens.push_back({Token::Kind::result, "*"});
        from_json_.push_back({RecordLine::Kind::json_game, {}, std::move(tags), std::move(tokens)});
    }
    constexpr std::size_t most_named = 5;
    if (found.unread_keys.empty()) return;
    found.unread_keys.resize(std::min(found.unread_keys.size(), most_named));
    for (std::string& key : found.unread_keys) key = in_quotes(key);
    warnings.push_back(
        fmt::format("line {}: the JSON also has moves that are not read as games, under {}",
                    line_number_, fmt::join(found.unread_keys, ", ")));
}

void require_at_most(std::size_t count, std::size_t limit, std::string_view unit) {
    if (count <= limit) return;
    throw InputError(fmt::format("the record passes the limit of {} {}", limit, unit));
}

}  // namespace moulin
