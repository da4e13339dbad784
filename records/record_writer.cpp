#include <utility>

#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/notation/move_scanner.hpp"
#include "game/text.hpp"
#include "records/record.hpp"

namespace moulin {
namespace {

/// Under any rules the board is empty only at the start. A handicap is written out as a position.
bool is_usual_start(const Setup& start) {
    const Position& position = start.position;
    return position.occupied().empty() && position.to_move == Color::white &&
           position.mover == position.opponent && position.quiet_plies == 0;
}

std::string tag_line(std::string_view name, std::string_view value) {
    const auto is_plain = [](char letter) { return is_letter(letter) || is_digit(letter); };
    // Sanmill reads no tag whose name begins with anything else.
    std::string line = !name.empty() && is_plain(name[0]) ? "[" : "[X";
    for (const char letter : name) line += is_plain(letter) ? letter : '_';
    // Sanmill takes all moves for PlayOK's numbers if it finds [Site "PlayOK"] to the letter.
    line += name == "Site" && value == "PlayOK" ? "  \"" : " \"";
    for (const char letter : printable(value)) {
        if (letter == '"' || letter == '\\') line += '\\';
        line += letter;
    }
    return line + "\"]\n";
}

/// Writes a line a move: its number, then both sides' plies with their comments and variations.
class MoveWriter {
public:
    MoveWriter(const Board& board, const Record& record) : board_(board), record_(record) {}

    std::string game() && {
        word(in_braces(record_.comment));
        end_line();
        plies(record_, 0);
        word(read_result(record_.result).value_or("*"));
        return std::move(text_);
    }

    const std::string& variation(const MoveSequence& line, std::size_t ply) {
        word("(");
        ++depth_;
        word(in_braces(line.comment));
        needs_number_ = true;
        plies(line, ply);
        --depth_;
        text_ += ')';
        needs_number_ = true;
        return text_;
    }

private:
    static constexpr std::size_t variation_width = 100;

    void plies(const MoveSequence& line, std::size_t ply) {
        for (const RecordedMove& recorded : line.moves) annotated_move(recorded, ply++);
        if (line.pending && (ply > 0 || line.pending->move != record_.start.pending)) {
            annotated_move(*line.pending, ply);
        }
    }

    void annotated_move(const RecordedMove& recorded, std::size_t ply) {
        const auto& [move, mark, comment, variations] = recorded;
        // The start position may hold the first part of the first move.
        const std::string name = to_string(board_, ply == 0 ? record_.start : Setup(), move);
        const bool is_mark = mark.find_first_not_of("!?") == std::string::npos;
        number(ply);
        word(is_mark ? name + mark : name);
        if (!is_mark) word(in_braces(mark));
        word(in_braces(comment));
        for (const MoveSequence& other : variations) variation(other, ply);
    }

    void number(std::size_t ply) {
        const bool white = record_.side(ply) == Color::white;
        const bool is_long = text_.size() - line_start_ > variation_width && text_.back() != '(';
        if ((white && depth_ == 0) || ((white || needs_number_) && is_long)) end_line();
        if (std::exchange(needs_number_, false) || white) word(record_.written_number(ply));
    }

    void word(const std::string& word) {
        if (word.empty()) return;
        if (text_.size() > line_start_ && text_.back() != '(') text_ += ' ';
        text_ += word;
    }

    void end_line() {
        if (text_.size() > line_start_) text_ += '\n';
        line_start_ = text_.size();
    }

    const Board& board_;
    const Record& record_;
    std::string text_;
    std::size_t line_start_ = 0;
    int depth_ = 0;
    bool needs_number_ = true;
};

}  // namespace

std::string to_string(const Board& board, const Record& record) {
    std::string tags;
    for (const Tag& tag : record.tags) {
        if (!is_reserved_tag(tag.name)) tags += tag_line(tag.name, tag.value);
    }
    tags += tag_line("Result", record.result);
    if (!is_usual_start(record.start)) {
        tags += tag_line("SetUp", "1");
        tags += has_fen(board) ? tag_line("FEN", to_fen(board, record.start))
                               : tag_line("Position", standing_text(board, record.start));
    }
    return tags + '\n' + MoveWriter(board, record).game() + "\n\n";
}

std::string variation_text(const Board& board, const Record& record, const MoveSequence& variation,
                           std::size_t ply) {
    return printable(MoveWriter(board, record).variation(variation, ply));
}

}  // namespace moulin
