#include "records/game_collector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/notation.hpp"
#include "game/notation/readers.hpp"
#include "records/stated_rules.hpp"

namespace moulin {

void GameCollector::add_tag(const Tag& tag, bool is_closed) {
    const bool is_start = is_start_tag(tag.name);
    end_game_if((game_.has_start && is_start) ||
                (gap_.has_blank && std::ranges::count(game_.tags, tag.name, &Tag::name) > 0));
    close_gap();
    game_.tags.push_back(tag);
    require_at_most(game_.tags.size(), RecordReader::max_tags, "tags");
    if (!is_closed) fail({"the tag " + in_quotes(tag.name) + " must end in \"]", "broken_tag"});
    if (trim(tag.value).empty()) return;
    if (is_start) add_step({Token::Kind::position, tag.value});
    if (to_lower(tag.name) == "result") set_result(read_result(tag.value).value_or("*"));
    // A lone number is their count.
    if (is_one_of(letters_and_digits(tag.name), {"moves", "movelist"}) && !to_int(tag.value)) {
        warn({"the tag " + tag.name + " is kept as text, so its moves are not played",
              "moves_in_tag"});
    }
}

void GameCollector::add_option(const Tag& option) {
    gap_.options.push_back(option);
    require_at_most(gap_.options.size() + game_.options.size(), RecordReader::max_tags, "options");
    hold(option.name + " = " + option.value);
}

void GameCollector::add_position(std::string_view position, Tokens moves, bool is_command) {
    const bool is_malom = is_malom_line(position);
    if (game_.is_history && is_malom && !game_.fault && builder_.advance_to(position)) {
        require_at_most(++game_.plies, max_plies_read, "plies");
        game_.has_surer_moves = true;
        return;
    }
    end_game_if(game_.has_start);
    const auto is_turn = [](const Token& token) { return !token.move.to.empty(); };
    require_at_most(moves.count(is_turn), max_plies_read, "plies");
    close_gap();
    game_.has_start = true;
    game_.is_history = is_malom;
    PositionCommand command{line, builder_.steps().size()};
    if (!position.empty()) add_step({Token::Kind::position, std::string(position)});
    command.moves = builder_.steps().size();
    for (Token& token : moves) {
        if (!token.is_move_number() && token.kind != Token::Kind::result)
            add_step(std::move(token));
    }
    command.end = builder_.steps().size();
    if (!game_.fault && !builder_.fault()) command.reached = builder_.situation().setup();
    if (is_command) game_.command = command;
}

void GameCollector::add_label(std::string_view words) {
    hold(words);
    gap_.is_label = true;
}

void GameCollector::add_moves(Tokens tokens, const std::optional<InputError>& fault) {
    using enum Token::Kind;
    if (tokens.size() == 1 && tokens[0].kind == comment && !fault && !has_tags() &&
        is_title_in_comment(tokens[0].text, game_)) {
        return hold(tokens[0].text);
    }
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        Token& token = tokens[i];
        if (token.is_played()) {
            add_move(std::span(tokens).subspan(i), tokens.size() == 1);
            game_.number.clear();
        } else if (token.kind == move_number) {
            game_.number = token.text;
            game_.may_lack_move = false;
        } else if (token.kind == placeholder) {
            const bool leads_blacks_move = token.text[0] != '?' && i + 1 < tokens.size() &&
                                           (i == 0 || game_.last_number > 0) &&
                                           builder_.to_move() == Color::black;
            game_.may_lack_move = game_.may_lack_move || !leads_blacks_move;
        } else if (token.kind != result) {
            add_step(std::move(token));
        } else if (has_begun()) {
            if (!gap_.is_label) close_gap();
            set_result(token.text);
            game_.has_last_word = true;
            game_.number.clear();
        }
    }
    if (fault) fail(*fault);
    // Without waiting for the next line, so that a game from a pipe is handed over at once.
    if (game_.has_last_word) end_game();
}

void GameCollector::add_words(std::string_view text, Tokens tokens) {
    if (continues_moves(tokens, game_)) return add_moves(with_notes_on_pairs(std::move(tokens)));
    const std::optional<ProseReport> report = report_on(builder_.rules(), text, tokens, game_);
    const bool has_fault = report && report->fault;
    if (has_fault && report->fault->code() == "position_in_prose") {
        fail(*report->fault);
    } else if (has_fault && !game_.doubt && builder_.could_play(tokens, 1)) {
        game_.doubt = {at_line(report->warning, line), at_line(*report->fault, line)};
    } else if (report) {
        warn(report->warning);
    }
    if (!game_.unread && has_tags()) {
        const std::string cause =
            "the game has no moves, or " + in_quotes(text) + " is in a notation that is not read; ";
        game_.unread = at_line({cause + notations_read, "unknown_notation"}, line);
    }
    if (tokens.size() > 1 && tokens[1].kind == Token::Kind::result &&
        letters_and_digits(tokens[0].text) == "result") {
        game_.stated_result = {tokens[1], line};
        // Right below a game's last word it speaks of that game, which has already ended.
        if (last_result_.value_or("*") != "*" && !has_begun() && !gap_.is_wide())
            check_stated_result();
    }
    hold(text);
}

void GameCollector::add_faulty_game(const InputError& fault) {
    part_games();
    fail(fault);
    part_games();
}

void GameCollector::end_text() {
    close_gap();  // Sanmill's options may also stand below the last game.
    end_game();
}

/// Ends the game before a tag or the like if it has moves, or if it is over for another reason.
void GameCollector::end_game_if(bool is_over) {
    game_.number.clear();
    if (!has_tags() && !game_.has_start) forget_loose_numbers();
    if (is_over || has_moves()) end_game();
}

void GameCollector::end_game() {
    settle_doubt(has_moves() || !last_result_);
    if (game_.unread && is_at_start()) fail(*game_.unread);
    const bool has_game = has_begun();
    if (game_.command && !builder_.choose_reading(*game_.command)) {
        const char* cause =
            "the game does not come to this position, so only its list of moves is read";
        warn(at_line({cause, "position_not_reached"}, game_.command->line));
    }
    ReadGame game{builder_.take_record(), builder_.fault() ? builder_.fault() : game_.fault};
    std::erase_if(game_.tags, [](const Tag& tag) { return is_reserved_tag(tag.name); });
    game.record.tags = std::move(game_.tags);
    game.record.result = game_.result;
    if (game.fault || game_.has_two_results) game.record.forget_result();
    if (check_stated_rules(builder_.rules(), game_.options, game)) builder_.explain(game, warnings);
    if (has_game) last_result_ = game.record.result;
    check_stated_result();
    if (has_game || game.fault) hand_over(std::move(game));
    // A number that waits for its move is the next game's.
    game_.number = std::exchange(game_, {}).number;
    builder_.restart({});
}

/// Takes the first of the tokens, which stands in a move's place.
void GameCollector::add_move(std::span<Token> tokens, bool is_alone) {
    Token& move = tokens[0];
    const bool is_first = leading_number(game_.number) == 1;
    const bool is_number = move.is_bare_number() || (move.is_move() && !move.names_points());
    if (game_.has_last_word) {
        if (!move.is_move()) return add_step({Token::Kind::comment, move.text});
        end_game();
    }
    // A game has one way of naming points, so among names a number is no move.
    if (is_number && game_.names_points && !is_first) {
        // A table may number a row that is empty, and a page has its number.
        if (to_int(move.text) == game_.last_number + 1) return;
        add_step({Token::Kind::comment, move.text});
        if (is_alone && move.is_bare_number()) return;
        return warn(about_move(move.text, "stray_number",
                               "{} stands among named points, and is not played"));
    }
    if (is_first || move.names_points()) forget_loose_numbers();
    if (move.is_move() && has_moves() && begins_next_game(tokens)) end_game();

    // A number shows whether a move is missing, so it is for that to decide.
    settle_doubt(game_.number.empty());
    close_gap();
    if (std::exchange(game_.may_lack_move, false)) {
        warn(about_move(move.text, "placeholder",
                        "a placeholder such as ?, ... or null stands before {}, and is passed "
                        "over; if a move is missing there, add it"));
    }
    if (!game_.number.empty()) game_.last_number = leading_number(game_.number);
    game_.names_points = game_.names_points || move.names_points();
    game_.has_surer_moves = game_.has_surer_moves || !is_number || move.side;
    if (!move.is_capture() || !has_moves()) require_at_most(++game_.plies, max_plies_read, "plies");
    add_step(std::move(move), game_.number);
}

bool GameCollector::begins_next_game(std::span<const Token> tokens) {
    const Token& move = tokens[0];
    if (has_only_numbers() && move.names_points()) return true;
    if (!game_.number.empty()) {
        return leading_number(game_.number) == 1 &&
               (game_.plies > 1 ||
                (gap_.is_wide() && !is_blacks_number(game_.number) && !move.side));
    }
    const Situation& now = builder_.situation();
    if (gap_.is_wide() && now.game.ending()) return true;
    if (gap_.words.empty()) return false;
    const bool is_numbered = game_.last_number > 0;
    if (!gap_.options.empty()) return !is_numbered;
    if (is_numbered && !gap_.is_label && (game_.plies % 2 == 1 || now.pending)) return false;
    const bool places_too_late =
        move.move.from.empty() && !now.pending && now.game.position().mover.in_hand == 0;
    if (places_too_late || is_next_title(gap_.words, game_)) return true;

    // Other words may be a remark or the next game's title. Either reading gets a warning.
    constexpr int moves_tried = 40;
    const bool is_title =
        (gap_.is_label && is_numbered) || (!game_.title.empty() && gap_.begins_blank) ||
        share_a_word(gap_.words, game_.title) || !builder_.could_play(tokens, moves_tried);
    const char* how =
        is_title ? " is taken as the title of a new game; if it is a remark, put it in braces"
                 : " is taken as a remark; if a new game begins here, end the one above with *";
    warn({in_quotes(gap_.words) + how, is_title ? "taken_as_title" : "taken_as_remark"});
    return is_title;
}

void GameCollector::add_step(Token token, const std::string& number) {
    if (game_.fault) return;
    const bool is_first = builder_.situation().game.moves().empty();
    const Color mover = builder_.to_move();
    builder_.add({std::move(token), line, number});
    if (builder_.fault()) return;
    if (const auto doubt = doubt_on_turn(builder_, mover, is_first)) warn(*doubt);
}

/// A few numbers above a game are a date or the like, and not PlayOK's points.
void GameCollector::forget_loose_numbers() {
    constexpr std::size_t most = 6;  // As many as a date and a time have.
    if (!has_only_numbers() || game_.plies > most) return;
    std::vector<WrittenStep> steps = builder_.steps();
    if (!game_.fault && !builder_.fault() && builder_.situation().game.moves().size() > 1) {
        const WrittenStep& first = *std::ranges::find_if(steps, &WrittenStep::is_played);
        const char* cause = "the numbers above the game are taken as a remark, and are not played";
        warn(at_line(about_move(first.text, "stray_number", cause), first.line));
    }
    for (WrittenStep& step : std::span(steps).subspan(game_.command ? game_.command->end : 0)) {
        if (step.is_played()) step.kind = Token::Kind::comment;
    }
    builder_.restart(steps);
    game_.plies = 0;
}

void GameCollector::set_result(const std::string& result) {
    if (result == "*") return;
    const std::string earlier = std::exchange(game_.result, result);
    if (earlier == "*" || earlier == result) return;
    game_.has_two_results = true;
    warn({fmt::format("the game has two results, {} and {}, so neither is used", earlier, result),
          "two_results",
          {{"first", earlier}, {"second", result}}});
}

void GameCollector::check_stated_result() {
    const auto stated = std::exchange(game_.stated_result, std::nullopt);
    const std::string given = last_result_.value_or("*");
    if (!stated || is_one_of(stated->text, {"*", given}) || given == "*") return;
    const std::string cause = fmt::format(
        "the result {} is taken as a remark, since the game gives {}", stated->text, given);
    warn(at_line({cause, "result_in_remark", {{"first", stated->text}, {"second", given}}},
                 stated->line));
}

void GameCollector::settle_doubt(bool is_needed) {
    if (const auto doubt = std::exchange(game_.doubt, std::nullopt))
        return is_needed ? fail(*doubt->fault) : warn(doubt->warning);
}

void GameCollector::hold(std::string_view words) {
    if (gap_.words.empty()) gap_.begins_blank = gap_.has_blank;
    gap_.words.append(gap_.words.empty() ? "" : " ").append(words);
}

/// The gap turns out to belong to this game.
void GameCollector::close_gap() {
    if (!gap_.is_wide()) return;
    Gap gap = std::exchange(gap_, {});
    if (!has_moves() && game_.title.empty()) game_.title = gap.words.substr(0, 200);
    if (!gap.words.empty()) add_step({Token::Kind::comment, std::move(gap.words)});
    game_.options.insert(game_.options.end(), gap.options.begin(), gap.options.end());
}

void GameCollector::warn(const InputError& warning) {
    constexpr std::size_t most = 20;
    const InputError placed = at_line(warning, line);
    const bool repeats = !warnings.empty() && warnings.back().code() == placed.code() &&
                         warnings.back().arguments().at("line") == placed.arguments().at("line");
    if (repeats || warnings.size() > most) return;
    const char* more =
        warnings.size() == most ? "; further such lines of this game are not named" : "";
    warnings.emplace_back(std::string(placed.what()) + more, placed.code(), placed.arguments());
}

void require_at_most(std::size_t count, std::size_t limit, std::string_view unit) {
    if (count <= limit) return;
    throw InputError(fmt::format("the record passes the limit of {} {}", limit, unit));
}

}  // namespace moulin
