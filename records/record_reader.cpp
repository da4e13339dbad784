#include "records/record_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "game/notation.hpp"
#include "records/dialects/dialects.hpp"
#include "records/dialects/fields.hpp"
#include "records/prose.hpp"
#include "records/record_draft.hpp"

namespace moulin {
namespace {

constexpr std::string_view notations_read =
    "moves such as 1. d6 f4 are read, in a list, a table or JSON, and the notations of Sanmill, "
    "PlayOK, GoldToken, OpenSpiel, Malom and CodinGame";

/// As many as a date and a time have.
constexpr std::size_t most_loose_numbers = 6;

struct GameShape : GameSoFar {
    std::multiset<std::string> tag_names;
    std::size_t options = 0;
    bool has_result = false;
    bool has_surer_moves = false;  ///< Some move is more than a number with no side.
    bool may_lack_move = false;    ///< A placeholder stands after the last move and number.
    /// What a line such as `Result: 1-0` says, and its number.
    std::optional<std::pair<std::string, std::uint64_t>> stated_result;
    /// The first line of words after the tags.
    std::optional<Piece> unread;
    /// A line of words and moves that the game may need, and its number.
    std::optional<std::pair<ProseReport, std::uint64_t>> doubt;
};

/// What stands between two parts of the text, and belongs to the game of the second.
struct Gap {
    std::string words;
    std::vector<Tag> options;
    bool has_blank = false;
    bool begins_blank = false;  ///< A blank line stands above the words.
    bool is_label = false;      ///< The last words stand before the moves, on their line.
};

}  // namespace

/// Finds where each game begins and ends. The `take` functions return false, and leave their piece
/// or token for later, if it belongs to the next game.
class RecordReader::Parser {
public:
    Parser(Rules rules, ByteSource source, Notation notation, bool is_book)
        : rules_(std::move(rules)),
          text_(std::move(source), notation),
          draft_(rules_, notation, warnings_) {
        text_.is_book = is_book;
    }

    [[nodiscard]] std::uint64_t game_number() const { return games_; }
    [[nodiscard]] const std::vector<InputError>& warnings() const { return warnings_; }
    [[nodiscard]] bool has_seen_text() const { return text_.line_number() > 0; }

    std::optional<ReadGame> read() {
        warnings_.clear();
        if (ended_) return std::nullopt;
        draft_ = RecordDraft(rules_, text_.notation, warnings_);
        game_.number = std::exchange(game_, {}).number;
        text_.begin_record();
        try {
            while ((piece_ || read_piece()) && take_piece()) piece_.reset();
        } catch (const InputError& limit) {
            ended_ = true;
            return numbered({{}, at_line(limit, text_.line_number())});
        }
        if (ended_) close_gap();  // Sanmill's options may also stand below the last game.
        settle_doubt(game_.plies > 0 || games_ == 0);
        if (game_.unread && game_.plies == 0 && !game_.has_start) {
            draft_.fail({fmt::format("the game has no moves, or {} is in a notation that is not "
                                     "read; {}",
                                     in_quotes(game_.unread->text), notations_read),
                         "unknown_notation"},
                        game_.unread->line);
        }
        const bool has_game = begun();
        ReadGame game = std::move(draft_).finish();
        if (has_game) last_result_ = game.record.result;
        check_stated_result();
        if (!has_game && !game.fault) return std::nullopt;
        return numbered(std::move(game));
    }

private:
    [[nodiscard]] bool has_head() const { return game_.has_start || !game_.tag_names.empty(); }
    [[nodiscard]] bool begun() const {
        return game_.plies > 0 || has_head() || draft_.has_failed();
    }

    ReadGame numbered(ReadGame game) {
        const std::string number = std::to_string(++games_);
        if (const std::optional<InputError>& fault = game.fault) {
            InputError::Arguments arguments = fault->arguments();
            arguments["game"] = number;
            const char* joint = arguments.contains("line") ? "," : ":";
            game.fault = InputError(fmt::format("game {}{} {}", number, joint, fault->what()),
                                    fault->code(), std::move(arguments));
        }
        return game;
    }

    /// Returns false at the end of the game or the text.
    bool read_piece() {
        // Before reading on, so that a game that comes through a pipe is handed over at once.
        if (game_.has_result) return false;
        text_.after_tags = !game_.tag_names.empty() && game_.plies == 0;
        text_.has_moves = game_.plies > 0 && !gap_.has_blank && gap_.words.empty();
        text_.is_at_start = game_.plies == 0 && !game_.has_start;
        piece_ = text_.next();
        next_token_ = 0;
        ended_ = !piece_;
        return !ended_;
    }

    bool take_piece() {
        using enum Piece::Kind;
        Piece& piece = *piece_;
        if (piece.kind == words && continues_moves(piece, game_)) piece.kind = moves;
        switch (piece.kind) {
            case blank: gap_.has_blank = true; return true;
            case warning: draft_.warn(*piece.report, piece.line); return true;
            case words: take_words(piece); return true;
            case moves: return take_moves(piece);
            case option:
                gap_.options.push_back({piece.name, piece.text});
                require_at_most(gap_.options.size() + game_.options, max_tags, "options");
                hold(piece.name + " = " + piece.text);
                return true;
            case new_game:
            case tag:
            case position:
            case command: break;
        }
        game_.number.clear();
        if (!has_head()) forget_loose_numbers();
        if (piece.kind == new_game) return !begun();
        return piece.kind == tag ? take_tag(piece) : take_position(piece);
    }

    bool take_tag(const Piece& tag) {
        const bool repeats = (gap_.has_blank && game_.tag_names.contains(tag.name)) ||
                             (game_.has_start && is_start_tag(tag.name));
        if (game_.plies > 0 || repeats) return false;
        close_gap();
        game_.tag_names.insert(tag.name);
        require_at_most(game_.tag_names.size(), max_tags, "tags");
        if (tag.report) draft_.fail(*tag.report, tag.line);
        draft_.add_tag(tag);
        return true;
    }

    bool take_position(const Piece& position) {
        if (draft_.continue_history(position)) {
            require_at_most(++game_.plies, max_plies_read, "plies");
            game_.has_surer_moves = true;
            return true;
        }
        if (game_.plies > 0 || game_.has_start) return false;
        const auto is_turn = [](const Token& token) { return !token.move.to.empty(); };
        require_at_most(std::ranges::count_if(position.tokens, is_turn), max_plies_read, "plies");
        close_gap();
        game_.has_start = true;
        draft_.set_start(position);
        return true;
    }

    void take_words(const Piece& words) {
        const std::optional<ProseReport> report = report_on(rules_, words, game_);
        const bool has_fault = report && report->fault;
        if (has_fault && report->fault->code() == "position_in_prose") {
            draft_.fail(*report->fault, words.line);
        } else if (has_fault && !game_.doubt && draft_.builder().could_play(words.tokens, 1)) {
            game_.doubt = {*report, words.line};
        } else if (report) {
            draft_.warn(report->warning, words.line);
        }
        if (!game_.unread && !game_.tag_names.empty()) game_.unread = words;
        if (words.tokens.size() > 1 && words.tokens[1].kind == Token::Kind::result &&
            letters_and_digits(words.tokens[0].text) == "result") {
            game_.stated_result = {words.tokens[1].text, words.line};
            // Right below a game's last word it speaks of that game, which is already handed over.
            if (last_result_ != "*" && !begun() && !gap_.has_blank && gap_.words.empty())
                check_stated_result();
        }
        hold(words.text);
    }

    void check_stated_result() {
        const auto stated = std::exchange(game_.stated_result, std::nullopt);
        if (!stated || is_one_of(stated->first, {"*", last_result_}) || last_result_ == "*") return;
        warnings_.push_back(
            at_line({fmt::format("the result {} is taken as a remark, since the game gives {}",
                                 stated->first, last_result_),
                     "result_in_remark",
                     {{"first", stated->first}, {"second", last_result_}}},
                    stated->second));
    }

    void settle_doubt(bool is_needed) {
        if (!game_.doubt) return;
        const auto [report, line] = *std::exchange(game_.doubt, std::nullopt);
        if (is_needed) {
            draft_.fail(*report.fault, line);
        } else {
            draft_.warn(report.warning, line);
        }
    }

    bool take_moves(Piece& moves) {
        if (!moves.name.empty()) {
            hold(std::exchange(moves.name, {}));
            gap_.is_label = true;
        }
        if (moves.tokens.size() == 1 && moves.tokens[0].kind == Token::Kind::comment &&
            !moves.report && is_heading(moves.tokens[0].text)) {
            hold(moves.tokens[0].text);
            return true;
        }
        for (; next_token_ < moves.tokens.size(); ++next_token_) {
            const Token& token = moves.tokens[next_token_];
            if (token.is_played()) {
                if (!take_move(token, moves)) return false;
                game_.number.clear();
            } else if (token.kind == Token::Kind::move_number) {
                game_.number = token.text;
                game_.may_lack_move = false;
            } else if (is_placeholder(token)) {
                game_.may_lack_move = game_.may_lack_move || !leads_blacks_move(moves);
            } else if (token.kind != Token::Kind::result) {
                draft_.add({token, moves.line});
            } else if (begun()) {
                if (!gap_.is_label) close_gap();
                draft_.set_result(token.text, moves.line);
                game_.has_result = true;
                game_.number.clear();
            }
        }
        if (moves.report) draft_.fail(*moves.report, moves.line);
        return true;
    }

    /// Whether the next token is the dots of `... f4`, with Black to move.
    [[nodiscard]] bool leads_blacks_move(const Piece& moves) {
        return moves.tokens[next_token_].text[0] != '?' && next_token_ + 1 < moves.tokens.size() &&
               (next_token_ == 0 || game_.last_number > 0) &&
               draft_.builder().situation().game.position().to_move == Color::black;
    }

    /// A comment such as `# Game 2` is a title too, in a game with no tags and no numbers.
    [[nodiscard]] bool is_heading(std::string_view comment) const {
        const std::size_t start = std::min(comment.find_first_not_of("#[ "), comment.size());
        constexpr std::size_t longest = 12;
        return game_.tag_names.empty() && game_.last_number == 0 && comment.size() <= longest &&
               is_next_title(comment.substr(start), game_);
    }

    bool take_move(const Token& token, const Piece& moves) {
        const bool is_first = leading_number(game_.number) == 1;
        const bool is_number =
            token.is_bare_number() || (token.kind == Token::Kind::move && !token.names_points());
        if (game_.has_result) {
            if (token.kind == Token::Kind::move) return false;
            draft_.add({{Token::Kind::comment, token.text}, moves.line});
            return true;
        }
        if (is_number && game_.names_points && !is_first) {
            pass_over_number(token, moves);
            return true;
        }
        if (is_first || token.names_points()) forget_loose_numbers();
        if (token.kind == Token::Kind::move && begins_next_game(token, moves)) return false;

        // A number shows whether a move is missing, so it is for that to decide.
        settle_doubt(game_.number.empty());
        close_gap();
        if (std::exchange(game_.may_lack_move, false)) {
            const std::string move = printable(token.text);
            draft_.warn({"a placeholder such as ?, ... or null stands before " + move +
                             ", and is passed over; if a move is missing there, add it",
                         "placeholder",
                         {{"move", move}}},
                        moves.line);
        }
        if (!game_.number.empty()) game_.last_number = leading_number(game_.number);
        game_.names_points = game_.names_points || token.names_points();
        game_.has_surer_moves = game_.has_surer_moves || !is_number || token.side;
        if (!token.is_capture() || game_.plies == 0) ++game_.plies;
        require_at_most(game_.plies, max_plies_read, "plies");
        draft_.add({token, moves.line, game_.number});
        return true;
    }

    /// A game has one way of naming points, so among names a number is no move.
    void pass_over_number(const Token& number, const Piece& moves) {
        // A table may number a row that is empty, and a page has its number.
        if (to_int(number.text) == game_.last_number + 1) return;
        draft_.add({{Token::Kind::comment, number.text}, moves.line});
        if (moves.tokens.size() == 1 && number.is_bare_number()) return;
        draft_.warn({number.text + " stands among named points, and is not played",
                     "stray_number",
                     {{"move", number.text}}},
                    moves.line);
    }

    [[nodiscard]] bool has_only_numbers() const {
        return game_.plies > 0 && game_.last_number == 0 && !game_.has_surer_moves;
    }

    /// A few numbers above a game are a date or the like, and not PlayOK's points.
    void forget_loose_numbers() {
        if (!has_only_numbers() || game_.plies > most_loose_numbers) return;
        draft_.forget_moves();
        game_.plies = 0;
    }

    bool begins_next_game(const Token& move, const Piece& moves) {
        if (game_.plies == 0) return false;
        if (has_only_numbers() && move.names_points()) return true;
        const bool is_apart = gap_.has_blank || !gap_.words.empty();
        if (!game_.number.empty()) {
            return leading_number(game_.number) == 1 &&
                   (game_.plies > 1 || (is_apart && !is_blacks_number(game_.number) && !move.side));
        }
        const Situation& now = draft_.builder().situation();
        if (is_apart && now.game.ending()) return true;
        if (gap_.words.empty()) return false;
        const bool is_numbered = game_.last_number > 0;
        if (!gap_.options.empty()) return !is_numbered;
        if (is_numbered && !gap_.is_label && (game_.plies % 2 == 1 || now.pending)) return false;
        const bool places_too_late =
            move.move.from.empty() && !now.pending && now.game.position().mover.in_hand == 0;
        if (places_too_late || is_next_title(gap_.words, game_)) return true;
        return guess_at_title(std::span(moves.tokens).subspan(next_token_), moves.line);
    }

    /// Words between unnumbered moves may be a remark or the next game's title. Either reading
    /// gets a warning.
    bool guess_at_title(std::span<const Token> next, std::uint64_t line) {
        constexpr int moves_tried = 40;
        const bool is_title = (gap_.is_label && game_.last_number > 0) ||
                              (!game_.title.empty() && gap_.begins_blank) ||
                              share_a_word(gap_.words, game_.title) ||
                              !draft_.builder().could_play(next, moves_tried);
        const std::string words = in_quotes(gap_.words);
        draft_.warn(is_title ? InputError(words + " is taken as the title of a new game; if it is "
                                                  "a remark, put it in braces",
                                          "taken_as_title")
                             : InputError(words + " is taken as a remark; if a new game begins "
                                                  "here, end the one above with *",
                                          "taken_as_remark"),
                    line);
        return is_title;
    }

    void hold(const std::string& words) {
        if (gap_.words.empty()) gap_.begins_blank = gap_.has_blank;
        gap_.words += gap_.words.empty() ? words : ' ' + words;
    }

    /// The gap turns out to belong to this game.
    void close_gap() {
        const Gap gap = std::exchange(gap_, {});
        if (game_.plies == 0 && game_.title.empty()) game_.title = gap.words.substr(0, 200);
        if (!gap.words.empty()) draft_.add({{Token::Kind::comment, gap.words}, 0});
        game_.options += gap.options.size();
        for (const Tag& option : gap.options) draft_.add_option(option);
    }

    Rules rules_;
    RecordText text_;
    std::vector<InputError> warnings_;
    RecordDraft draft_;
    GameShape game_;
    Gap gap_;
    std::optional<Piece> piece_;  ///< Read, and not yet wholly taken.
    std::size_t next_token_ = 0;
    std::uint64_t games_ = 0;
    std::string last_result_ = "*";
    bool ended_ = false;
};

RecordReader::RecordReader(const Rules& rules, ByteSource source, Notation notation, bool is_book)
    : parser_(std::make_unique<Parser>(rules, std::move(source), notation, is_book)) {}

RecordReader::~RecordReader() = default;

std::optional<ReadGame> RecordReader::read() {
    return parser_->read();
}

std::optional<Record> RecordReader::next() {
    std::optional<ReadGame> game = read();
    if (!game) return std::nullopt;
    if (game->fault) throw InputError(*game->fault);
    return std::move(game->record);
}

std::uint64_t RecordReader::game_number() const {
    return parser_->game_number();
}

const std::vector<InputError>& RecordReader::warnings() const {
    return parser_->warnings();
}

InputError RecordReader::no_game() const {
    if (!parser_->has_seen_text())
        return {"no game found: the text holds no game and no position", "no_game"};
    return {fmt::format("no game found: the text holds no game and no position, or is in a "
                        "notation that is not read; {}",
                        notations_read),
            "unknown_notation"};
}

}  // namespace moulin
