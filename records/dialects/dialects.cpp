#include "records/dialects/dialects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "records/dialects/fields.hpp"
#include "records/record_reader.hpp"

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
std::size_t end_of_file_in(std::string_view line, Notation notation) {
    for (std::size_t at = line.find(' '); at != line.npos; at = line.find(' ', at + 1)) {
        std::string_view next = line.substr(at + 1);
        if (!take_prefix(next, {"1-0", "0-1", "1/2-1/2", "*"}) || next.empty()) continue;
        const std::string_view game = line.substr(0, line.size() - next.size());
        if (!is_letter(next[0]) && !next.starts_with("{\"") && !next.starts_with("..")) continue;
        const bool is_joint = !begins_with_move(next.substr(0, 2), notation) &&
                              is_only_moves(game, notation) &&
                              scan(game, notation).back().kind == Token::Kind::result;
        return is_joint ? game.size() : line.size();
    }
    return line.size();
}

}  // namespace

RecordText::RecordText(ByteSource source, Notation named)
    : notation(named), lines_(std::move(source), RecordReader::max_line_bytes) {}

std::optional<Piece> RecordText::next() {
    while (pieces_.empty()) {
        if (peeked_.empty() && !read_line()) return std::nullopt;
        if (peeked_.empty()) return Piece{Piece::Kind::blank};
        const std::string line = take_peeked();
        previous = *std::ranges::find_if(dialects, [&](Reader read) { return read(*this, line); });
    }
    Piece piece = std::move(pieces_.front());
    pieces_.pop_front();
    return piece;
}

void RecordText::add(Piece piece) {
    if (piece.line == 0) piece.line = line_number_;
    pieces_.push_back(std::move(piece));
}

void RecordText::add_moves(std::vector<Token> moves, std::uint64_t line) {
    add({Piece::Kind::moves, "", "", std::move(moves), {}, line});
}

void RecordText::warn(const InputError& warning, std::uint64_t line) {
    add({Piece::Kind::warning, "", "", {}, warning, line});
}

void RecordText::warn_of_comment(std::string_view move) {
    const std::string name = printable(move);
    warn({name + " stands in a comment, so it is not played", "move_in_remark", {{"move", name}}},
         line_number_);
}

void RecordText::fail(const InputError& fault, std::uint64_t line, bool is_whole_game) {
    if (is_whole_game) add({Piece::Kind::new_game});
    add({Piece::Kind::moves, "", "", {}, fault, line});
    if (is_whole_game) add({Piece::Kind::new_game});
}

void RecordText::add_game(const std::vector<Tag>& tags, std::vector<Token> moves,
                          std::uint64_t line) {
    add({Piece::Kind::new_game});
    for (const Tag& tag : tags) add({Piece::Kind::tag, tag.name, tag.value, {}, {}, line});
    moves.push_back({Token::Kind::result, "*"});
    add_moves(std::move(moves), line);
}

std::string_view RecordText::peek() {
    for (bool more = true; more && peeked_.empty();) more = read_line();
    return trim(peeked_);
}

std::string RecordText::take_peeked() {
    line_number_ = lines_.line_number();
    line_above = std::exchange(line_, std::exchange(peeked_, {}));
    return line_;
}

bool RecordText::read_line() {
    try {
        const std::optional<std::string_view> line = unread_.empty() ? lines_.next() : unread_;
        if (!line) return false;
        const std::string_view part = line->substr(0, end_of_file_in(*line, notation));
        unread_ = line->substr(part.size());
        require_at_most(bytes_ += part.size() + 1, RecordReader::max_record_bytes, "bytes");
        if (!trim(part).empty()) peeked_ = part;
        return true;
    } catch (const InputError&) {
        line_number_ = lines_.line_number();
        throw;
    }
}

void require_at_most(std::size_t count, std::size_t limit, std::string_view unit) {
    if (count <= limit) return;
    throw InputError(fmt::format("the record passes the limit of {} {}", limit, unit));
}

}  // namespace moulin
