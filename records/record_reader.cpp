#include "records/record_reader.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "records/dialects/dialects.hpp"

namespace moulin {
namespace {

/// In the order in which they are asked.
constexpr std::array<RecordText::Reader, 7> dialects = {
    read_tags,         // [White "Ann"]
    read_json,         // {"moves": ["d6", "f4"]}
    read_table,        // Move,White,Black
    read_position,     // a position, or Sanmill's `position fen … moves …`
    read_option,       // MayFly = true
    read_page_footer,  // GoldToken's, from `Quick Jump` on
    read_pgn,          // 1. d6 f4
};

/// Where a line's first file ends. In files that were joined, the next one may begin right after a
/// result, as in `1-0Game 2`.
std::size_t end_of_file_in(std::string_view line, const RecordText& text) {
    for (std::size_t at = line.find(' '); at != line.npos; at = line.find(' ', at + 1)) {
        std::string_view next = line.substr(at + 1);
        if (!take_prefix(next, {"1-0", "0-1", "1/2-1/2", "*"}) || next.empty()) continue;
        const std::string_view game = line.substr(0, line.size() - next.size());
        if (!is_letter(next[0]) && !begins_with_any(next, {"{\"", ".."})) continue;
        if (text.scan(next.substr(0, 2)).begin_with_move()) break;
        const Tokens tokens = text.scan(game);
        const bool is_joint = tokens.are_only_moves() && tokens.back().kind == Token::Kind::result;
        return is_joint ? game.size() : line.size();
    }
    return line.size();
}

}  // namespace

bool RecordText::read_line() {
    if (peeked_.empty() && !fetch_line()) return false;
    if (peeked_.empty()) {
        games.add_blank_line();
        return true;
    }
    const std::string line(take_peeked());
    games.line = line_number;
    previous = *std::ranges::find_if(dialects, [&](Reader read) { return read(*this, line); });
    return true;
}

std::string_view RecordText::peek() {
    for (bool more = true; more && peeked_.empty();) more = fetch_line();
    return trim(peeked_);
}

std::string_view RecordText::take_peeked() {
    line_number = lines_.line_number();
    line_above = std::exchange(line_, std::exchange(peeked_, {}));
    return line_;
}

Token RecordText::move_number(int number) {
    if (number == 0 || (number == 1 && last_number_ > 1)) counts_from_zero_ = number == 0;
    last_number_ = number;
    const int from_one = number % 1'000'000 + (counts_from_zero_ ? 1 : 0);
    return {Token::Kind::move_number, std::to_string(from_one)};
}

bool RecordText::fetch_line() {
    try {
        const std::optional<std::string_view> line = unread_.empty() ? lines_.next() : unread_;
        if (!line) return false;
        const std::string_view part = line->substr(0, end_of_file_in(*line, *this));
        unread_ = line->substr(part.size());
        require_at_most(bytes += part.size() + 1, RecordReader::max_record_bytes, "bytes");
        if (!trim(part).empty()) peeked_ = part;
        return true;
    } catch (const InputError&) {
        line_number = lines_.line_number();
        throw;
    }
}

RecordReader::RecordReader(const Rules& rules, ByteSource source, Notation notation, bool is_book)
    : text_(std::make_unique<RecordText>(rules, std::move(source), notation, is_book)) {}

RecordReader::~RecordReader() = default;

std::optional<ReadGame> RecordReader::read() {
    GameCollector& collector = text_->games;
    text_->bytes = 0;
    try {
        while (collector.games.empty() && !has_ended_) {
            has_ended_ = !text_->read_line();
            if (has_ended_) collector.end_text();
        }
    } catch (const InputError& limit) {
        has_ended_ = true;
        collector.hand_over({{}, at_line(limit, text_->line_number)});
    }
    if (collector.games.empty()) {
        warnings_ = std::exchange(collector.warnings, {});
        return std::nullopt;
    }
    ReadGame game;
    std::tie(game, warnings_) = std::move(collector.games.front());
    collector.games.pop_front();
    const std::string number = std::to_string(++game_number_);
    if (const std::optional<InputError>& fault = game.fault) {
        InputError::Arguments arguments = fault->arguments();
        arguments["game"] = number;
        const char* joint = arguments.contains("line") ? ", " : ": ";
        game.fault = {"game " + number + joint + fault->what(), fault->code(), arguments};
    }
    return game;
}

std::optional<Record> RecordReader::next() {
    std::optional<ReadGame> game = read();
    if (!game) return std::nullopt;
    if (game->fault) throw InputError(*game->fault);
    return std::move(game->record);
}

InputError RecordReader::no_game() const {
    const std::string cause = "no game found: the text holds no game and no position";
    if (text_->line_number == 0) return {cause, "no_game"};
    return {cause + ", or is in a notation that is not read; " + notations_read,
            "unknown_notation"};
}

}  // namespace moulin
