#include "records/dialects/dialects.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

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

}  // namespace

RecordText::RecordText(ByteSource source, Notation named)
    : notation(named), lines_(std::move(source), RecordReader::max_line_bytes) {}

std::optional<Piece> RecordText::next() {
    while (pieces_.empty()) {
        if (peeked_.empty()) {
            const std::optional<std::string_view> line = next_line();
            if (!line) return std::nullopt;
            if (trim(*line).empty()) return Piece{Piece::Kind::blank};
            peeked_ = *line;
        }
        const std::string line = take_peeked();
        for (const Reader reader : dialects) {
            if (!reader(*this, line)) continue;
            previous = reader;
            break;
        }
    }
    Piece piece = std::move(pieces_.front());
    pieces_.pop_front();
    return piece;
}

void RecordText::add(Piece piece) {
    if (piece.line == 0) piece.line = line_number_;
    pieces_.push_back(std::move(piece));
}

void RecordText::add_game(const std::vector<Tag>& tags, std::vector<Token> moves,
                          std::uint64_t line) {
    add({Piece::Kind::new_game});
    for (const Tag& tag : tags) add({Piece::Kind::tag, tag.name, tag.value, {}, {}, line});
    moves.push_back({Token::Kind::result, "*"});
    add({Piece::Kind::moves, "", "", std::move(moves), {}, line});
}

std::string_view RecordText::peek() {
    while (peeked_.empty()) {
        const std::optional<std::string_view> line = next_line();
        if (!line) break;
        if (!trim(*line).empty()) peeked_ = *line;
    }
    return trim(peeked_);
}

std::string RecordText::take_peeked() {
    line_number_ = lines_.line_number();
    return std::exchange(peeked_, {});
}

std::optional<std::string_view> RecordText::next_line() {
    try {
        const std::optional<std::string_view> line = lines_.next();
        if (line) bytes_ += line->size() + 1;
        require_at_most(bytes_, RecordReader::max_record_bytes, "bytes");
        return line;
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
