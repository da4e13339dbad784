#include "records/record_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "game/notation.hpp"
#include "records/line_source.hpp"
#include "records/prose.hpp"
#include "records/record_draft.hpp"
#include "records/stated_rules.hpp"

namespace moulin {
namespace {

constexpr std::size_t max_warnings = 20;
constexpr std::string_view notations_read =
    "moves such as 1. d6 f4 are read, and the notations of Sanmill, PlayOK, GoldToken, OpenSpiel, "
    "Malom and CodinGame";

/// What the text has shown so far of the game that is being read.
struct GameShape : GameSoFar {
    std::multiset<std::string> tag_names;
    std::size_t options = 0;
    bool has_result = false;
    bool is_goldtoken = false;
    /// The first line of prose after the tags, and its number.
    std::optional<std::pair<std::string, std::uint64_t>> unread;
};

}  // namespace

/// Finds where each game begins and ends. The `take` functions return false, and leave their line
/// or token for later, if it belongs to the next game.
class RecordReader::Parser {
public:
    Parser(Rules rules, ByteSource source, Notation notation)
        : rules_(std::move(rules)),
          notation_(notation),
          lines_(std::move(source), notation),
          draft_(rules_, notation) {}

    [[nodiscard]] std::uint64_t game_number() const { return games_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
    [[nodiscard]] bool has_seen_text() const { return has_seen_text_; }

    std::optional<ReadGame> read() {
        warnings_.clear();
        if (ended_) return std::nullopt;
        draft_ = RecordDraft(rules_, notation_);
        shape_ = {};
        lines_.begin_record();
        try {
            while ((line_ || read_line()) && take_line()) line_.reset();
        } catch (const InputError& limit) {
            ended_ = true;
            const std::string line = std::to_string(lines_.line_number());
            return numbered({{}, limit.at("line " + line, {{"line", line}})});
        }
        // Sanmill's options may also stand below the last game.
        if (ended_) begin_part();
        const bool has_game = begun();
        if (shape_.plies == 0 && !shape_.has_start) report_unread();
        ReadGame game = std::move(draft_).finish(warnings_);
        if (!has_game && !game.fault) return std::nullopt;
        return numbered(std::move(game));
    }

private:
    [[nodiscard]] bool begun() const {
        return shape_.plies > 0 || shape_.has_start || !shape_.tag_names.empty() ||
               draft_.has_failed();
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

    /// Returns false at the end of the game or the file.
    bool read_line() {
        const auto open = lines_.unclosed();
        // Before reading on, so that a game that comes through a pipe is handed over at once.
        if (shape_.has_result && !open) return false;
        line_ = lines_.next(!shape_.tag_names.empty(), warnings_);
        next_token_ = 0;
        if (open && (!line_ || line_->kind == RecordLine::Kind::tags)) {
            draft_.fail(
                {fmt::format("a {} is never closed", *open), fmt::format("unclosed_{}", *open)},
                last_free_line_);
        }
        if (!open) last_free_line_ = lines_.line_number();
        ended_ = !line_;
        return line_.has_value();
    }

    bool take_line() {
        using enum RecordLine::Kind;
        if (line_->kind == blank) {
            after_blank_ = true;
            return true;
        }
        has_seen_text_ = true;
        draft_.set_line(lines_.line_number());
        if (line_->kind == prose) {
            shape_.awaits_move = !number_.empty();
            if (in_footer_ || !continues_moves(*line_, shape_)) return take_prose();
            line_->kind = moves;
            line_->text.clear();
        }
        if (line_->kind == position || line_->kind == command) return take_position();
        if (line_->kind == option) return take_option();
        if (line_->kind == moves && !line_->text.empty()) {
            add_title(std::exchange(line_->text, {}));
            after_title_on_line_ = true;
        } else if (line_->kind != moves && !take_tags()) {
            return false;
        }
        for (; next_token_ < line_->tokens.size(); ++next_token_) {
            if (!take_token(line_->tokens[next_token_])) return false;
        }
        return true;
    }

    bool take_prose() {
        // GoldToken's pages have loose numbers above and below the moves.
        const std::string text = to_lower(line_->text);
        if (text.starts_with("goldtoken")) shape_.is_goldtoken = shape_.names_points = true;
        if (text.starts_with("quick jump") && shape_.plies > 0) in_footer_ = true;
        if (in_footer_) return true;
        if (const auto report = report_on(rules_.board, *line_, shape_);
            report && report->is_fault) {
            draft_.fail({report->message, "moves_in_prose"}, lines_.line_number());
        } else if (report) {
            warn(report->message);
        } else if (!shape_.is_goldtoken && is_title_of_other_game(rules_, line_->text)) {
            warn(in_quotes(line_->text) + " is taken as a remark, so its rules are not used");
        }
        if (!shape_.unread && !shape_.tag_names.empty()) {
            shape_.unread = {line_->text, lines_.line_number()};
        }
        add_title(line_->text);
        return true;
    }

    void report_unread() {
        if (!shape_.unread) return;
        const auto& [text, line] = *shape_.unread;
        draft_.fail(
            {fmt::format("the game has no moves, or {} is in a notation that is not read; {}",
                         in_quotes(text), notations_read),
             "unknown_notation"},
            line);
    }

    bool take_position() {
        if (draft_.continue_history(*line_)) {
            require_at_most(++shape_.plies, max_plies_read, "plies");
            return true;
        }
        if (shape_.plies > 0 || shape_.has_start) return false;
        require_at_most(
            std::ranges::count_if(line_->tokens,
                                  [](const Token& token) { return !token.move.to.empty(); }),
            max_plies_read, "plies");
        begin_part();
        shape_.has_start = true;
        draft_.set_start(*line_);
        return true;
    }

    bool take_option() {
        options_.push_back(line_->tags.at(0));
        require_at_most(options_.size() + shape_.options, max_tags, "options");
        add_title(line_->text);
        return true;
    }

    bool take_tags() {
        const auto is_repeated = [&](const Tag& tag) {
            return shape_.tag_names.contains(tag.name);
        };
        const bool is_json = line_->kind == RecordLine::Kind::json_game ||
                             line_->kind == RecordLine::Kind::broken_json;
        const bool repeats = after_blank_ && std::ranges::any_of(line_->tags, is_repeated);
        if (shape_.plies > 0 || shape_.has_result || repeats || (is_json && begun())) return false;
        begin_part();
        if (line_->kind == RecordLine::Kind::broken_tag) {
            draft_.fail(
                {fmt::format("the tag {} must end in \"]", in_quotes(line_->text)), "broken_tag"},
                lines_.line_number());
        } else if (line_->kind == RecordLine::Kind::broken_json) {
            draft_.fail({line_->text, "bad_json"}, lines_.line_number());
            shape_.has_result = true;
        }
        for (const Tag& tag : line_->tags) {
            shape_.tag_names.insert(tag.name);
            require_at_most(shape_.tag_names.size(), max_tags, "tags");
            draft_.add_tag(tag);
            report_moves_in(tag);
        }
        line_->kind = RecordLine::Kind::moves;
        line_->text.clear();
        return true;
    }

    void report_moves_in(const Tag& tag) {
        const std::string name = letters_and_digits(tag.name);
        if (name != "moves" && name != "movelist") return;
        // A lone number is their count.
        if (trim(tag.value).empty() || to_int(tag.value)) return;
        warn(fmt::format("the tag {} is kept as text, so its moves are not played", tag.name));
    }

    bool take_token(const Token& token) {
        if (token.is_played()) return take_move(token);
        if (token.kind == Token::Kind::move_number) {
            number_ = token.text;
        } else if (token.kind != Token::Kind::result) {
            draft_.add_note(token);
        } else if (begun()) {
            if (!after_title_on_line_) begin_part();
            draft_.set_result(token.text);
            shape_.has_result = true;
            number_.clear();
        }
        return true;
    }

    bool take_move(const Token& token) {
        if (begins_next_game(token)) return false;
        if (shape_.has_result) {
            draft_.add_note({Token::Kind::comment, token.text});
        } else if (in_footer_ && shape_.plies > 0) {
            if (token.names_points())
                warn(printable(token.text) + " is below the page's moves, and is not played");
        } else if (token.is_bare_number() && shape_.names_points && number_.empty()) {
            // A table may number a row that is empty.
            if (!shape_.is_goldtoken && !shape_.expects(token)) {
                warn(fmt::format("{} stands among named points, and is not played", token.text));
            }
        } else {
            play(token);
        }
        number_.clear();
        return true;
    }

    [[nodiscard]] bool begins_next_game(const Token& token) const {
        if (token.kind != Token::Kind::move) return false;
        if (shape_.has_result || (is_first_number(number_) && shape_.plies >= 2)) return true;
        if (shape_.plies == 0 || in_footer_ || (token.is_bare_number() && shape_.names_points)) {
            return false;
        }
        const bool is_unnumbered = !shape_.numbered || (after_title_on_line_ && number_.empty());
        if (!title_.empty() && (is_unnumbered || is_first_number(number_))) return true;
        return after_blank_ && number_.empty() && draft_.is_over();
    }

    void play(const Token& token) {
        begin_part();
        shape_.numbered = shape_.numbered || !number_.empty();
        shape_.names_points = shape_.names_points || token.names_points();
        if (!token.move.to.empty() || shape_.plies == 0) ++shape_.plies;
        require_at_most(shape_.plies, max_plies_read, "plies");
        draft_.add_move(token, number_);
    }

    void add_title(const std::string& text) { title_ += title_.empty() ? text : ' ' + text; }

    /// The prose and the options before a part of a game turn out to belong to that game.
    void begin_part() {
        if (!title_.empty()) draft_.add_note({Token::Kind::comment, std::exchange(title_, {})});
        shape_.options += options_.size();
        for (const Tag& option : std::exchange(options_, {})) draft_.add_option(option);
        after_blank_ = after_title_on_line_ = in_footer_ = false;
    }

    void warn(const std::string& text) {
        if (warnings_.size() > max_warnings) return;
        const bool is_last = warnings_.size() == max_warnings;
        warnings_.push_back(
            fmt::format("line {}: {}{}", lines_.line_number(), text,
                        is_last ? "; further such lines of this game are not named" : ""));
    }

    Rules rules_;
    Notation notation_;
    RecordLineSource lines_;
    RecordDraft draft_;
    GameShape shape_;
    std::vector<std::string> warnings_;
    std::optional<RecordLine> line_;  ///< Read, and not yet wholly taken.
    std::size_t next_token_ = 0;
    std::string number_;                ///< Written, and still waiting for its move.
    std::string title_;                 ///< Prose that may belong to this game or the next.
    std::vector<Tag> options_;          ///< The same for Sanmill's options.
    std::uint64_t last_free_line_ = 0;  ///< The last to begin outside any comment or variation.
    std::uint64_t games_ = 0;
    bool after_blank_ = false;
    bool after_title_on_line_ = false;
    bool in_footer_ = false;
    bool has_seen_text_ = false;
    bool ended_ = false;
};

RecordReader::RecordReader(const Rules& rules, ByteSource source, Notation notation)
    : parser_(std::make_unique<Parser>(rules, std::move(source), notation)) {}

RecordReader::RecordReader(RecordReader&& other) noexcept = default;
RecordReader& RecordReader::operator=(RecordReader&& other) noexcept = default;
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

const std::vector<std::string>& RecordReader::warnings() const {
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
