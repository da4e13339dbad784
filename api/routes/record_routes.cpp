#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/puzzles/puzzles.hpp"
#include "api/json/games_json.hpp"
#include "api/json/study_json.hpp"
#include "api/route.hpp"
#include "game/words.hpp"
#include "records/record.hpp"
#include "records/record_builder.hpp"
#include "records/stated_rules.hpp"

namespace moulin::api {
namespace {

constexpr std::size_t max_games_read = 1000;

/// The move with its captures ordered as `legal_moves` has them, so clients may compare names.
Move as_listed(const Rules& rules, const Position& position, const Move& move) {
    if (move.victims().size() < 2) return move;
    const std::vector<Move> legal = legal_moves(rules, position);
    const auto found = std::ranges::find(legal, move);
    return found == legal.end() ? move : *found;
}

/// A line that begins in `position`, at that ply of the record.
Json sequence_json(const Rules& rules, const Record& record, MoveSequence line, Position position,
                   std::size_t ply) {
    const Board& board = rules.board;
    // JSON gives a pending move no notes of its own, so they join the last comment of its line.
    const RecordedMove mill = line.pending.value_or(RecordedMove{});
    if (!mill.mark.empty()) line.add_comment(to_string(board, mill.move) + mill.mark);
    line.add_comment(mill.comment);
    for (const MoveSequence& other : mill.variations)
        line.add_comment(variation_text(board, record, other, ply + line.moves.size()));
    Json object{{"comment", line.comment}, {"moves", Json::array()}};
    for (auto& [move, mark, comment, variations] : line.moves) {
        Json& entry = object["moves"].emplace_back();
        entry["move"] = to_string(board, as_listed(rules, position, move));
        entry["mark"] = mark;
        entry["comment"] = comment;
        Json& others = entry["variations"] = Json::array();
        for (MoveSequence& other : variations)
            others.push_back(sequence_json(rules, record, std::move(other), position, ply));
        position = after(position, move);
        ++ply;
    }
    object["pending"] = to_json(board, line.pending_move());
    return object;
}

/// Refuses unknown keys, since the data under a misspelt one would be lost silently.
void require_keys(const Json& object, std::string_view what, Spellings keys) {
    if (!object.is_object()) throw InputError(fmt::format("{} must be an object", what));
    for (const auto& member : object.items()) {
        if (is_one_of(member.key(), keys)) continue;
        throw InputError(fmt::format("{} has the unknown key {}", what, in_quotes(member.key())));
    }
}

/// Null, which holds no items, if the member is missing.
const Json& member_of(const Json& object, const char* key, Json::value_t type) {
    static const Json missing;
    const Json& member = object.contains(key) ? object[key] : missing;
    if (member.is_null() || member.type() == type) return member;
    throw InputError(
        fmt::format("a game's '{}' must be of the type {}", key, Json(type).type_name()));
}

std::string text_member(const Json& object, const char* key) {
    const Json& text = member_of(object, key, Json::value_t::string);
    return text.is_null() ? "" : text.get<std::string>();
}

/// A start that owes a capture has begun the turn itself, and only victims can be added to it.
bool adds_to_turn(const Situation& situation, const std::string& pending) {
    const Rules& rules = situation.game.rules();
    if (pending.empty() || !situation.pending) return !pending.empty();
    return rules.captures == Captures::each_mill &&
           pending != to_string(rules.board, *situation.pending);
}

/// Plays a line of a game that began at `start`, and takes each of its variations back after it.
MoveSequence play_line(Situation& situation, const Setup& start, const Json& object, int depth) {
    if (depth > max_nesting)
        throw InputError(fmt::format("variations nest deeper than the limit of {}", max_nesting));
    MoveSequence line;
    line.comment = text_member(object, "comment");
    for (const Json& ply : member_of(object, "moves", Json::value_t::array)) {
        require_keys(ply, "a ply", {"move", "mark", "comment", "variations"});
        const std::size_t before = situation.game.moves().size();
        if (before == max_plies_read) {
            throw InputError(fmt::format("the game passes the limit of {} plies", max_plies_read));
        }
        RecordedMove recorded{parse_move(situation, text_member(ply, "move")),
                              text_member(ply, "mark"), text_member(ply, "comment")};
        for (const Json& variation : member_of(ply, "variations", Json::value_t::array)) {
            require_keys(variation, "a variation", {"comment", "moves", "pending"});
            MoveSequence other = play_line(situation, start, variation, depth + 1);
            rewind(situation, start, before);
            if (other.moves.empty() && !other.pending)
                throw InputError("a variation must have a move");
            recorded.variations.push_back(std::move(other));
        }
        situation.play(recorded.move);
        if (situation.pending) {
            const bool one = recorded.move.captures.empty() && situation.setup().owed == 1;
            throw InputError(
                to_string(situation.game.rules().board, recorded.move) + " closes " +
                (one ? "a mill: name its capture" : "several mills: name a capture for each") +
                ", or give it as 'pending'");
        }
        line.moves.push_back(std::move(recorded));
    }
    if (const std::string pending = text_member(object, "pending");
        adds_to_turn(situation, pending)) {
        situation.play(parse_move(situation, pending));
        if (!situation.pending)
            throw InputError(printable(pending) + " is a whole turn, so it cannot be 'pending'");
    }
    if (situation.pending) line.pending = {*situation.pending};
    return line;
}

/// Sanmill counts a capture as one more.
bool fits_ply_count(const Record& record) {
    int captures = 0;
    for (const RecordedMove& each : record.moves) captures += each.move.victims().size();
    const std::optional<int> count = to_int(record.tag("PlyCount").value_or(""));
    return count == std::ssize(record.moves) || count == std::ssize(record.moves) + captures;
}

void set_forfeit(Record& record, Forfeit forfeit) {
    record.result = result_of(Outcome::loss, record.forfeiting_side());
    if (record.forfeit() == forfeit) return;
    record.remove_tag(termination_details_tag);
    // PGN has a name of its own for this one.
    record.set_tag(termination_tag, forfeit == Forfeit::time ? "time forfeit" : to_string(forfeit));
}

void read_ending(Record& record, const Game& game, const Json& object) {
    const std::string result = text_member(object, "result");
    const std::string cause = text_member(object, "forfeit");
    const std::optional<Forfeit> forfeit = find_forfeit(cause);
    if (!forfeit && !cause.empty()) {
        throw InputError(
            "'forfeit' must be time, resignation, illegal_move or engine_failure, not " +
            in_quotes(cause));
    }
    const std::optional<std::string> claimed = read_result(result.empty() ? "*" : result);
    if (!claimed) throw InputError("'result' must be 1-0, 0-1, 1/2-1/2 or *");
    record.result = *claimed;
    const Color to_move = game.position().to_move;
    if (const auto ending = game.ending()) {
        const std::string_view on_board = result_of(ending->outcome, to_move);
        if (record.result != on_board || record.forfeit()) record.forget_result();
        record.result = on_board;
    } else if (forfeit) {
        if (record.result == result_of(Outcome::draw, to_move))
            throw InputError("a forfeit is no draw");
        set_forfeit(record, *forfeit);
    } else if (record.result == "*") {
        record.remove_tag(termination_tag);
        record.remove_tag(termination_details_tag);
    }
    if (!fits_ply_count(record)) record.remove_tag("PlyCount");
}

/// A game with its variations, marks and remarks, as /api/read gives it and /api/record takes it.
Json record_json(const Rules& rules, const Record& record) {
    const MoveSequence& moves = record;
    Json object = sequence_json(rules, record, moves, record.start.position, 0);
    Json& tags = object["tags"] = Json::object();
    for (const auto& [name, value] : record.tags) tags.emplace(name, value);
    object["start"] = to_string(rules.board, record.start.position);
    object["first"] = to_string(record.start.position.to_move);
    object["result"] = record.result;
    const std::optional<Forfeit> forfeit = record.forfeit();
    object["forfeit"] = forfeit ? Json(to_string(*forfeit)) : Json();
    return object;
}

/// Plays every move. An error names the key or the move that is wrong.
std::string write_record(const Call& call) {
    const Database database = call.database();
    if (call.game() == nullptr) throw InputError(R"(POST a body such as {"game": {"moves": […]}})");
    const Json& game = *call.game();
    require_keys(game, "'game'",
                 {"comment", "moves", "pending", "tags", "start", "first", "result", "forfeit"});
    const Rules& rules = database.rules();
    Record record;
    const std::string start = text_member(game, "start");
    const Color first = find_color(text_member(game, "first")).value_or(Color::white);
    record.start = start.empty() ? Setup{start_position(rules, first), std::nullopt}
                                 : parse_setup(rules, start);
    database.graph().check(record.start.position);
    const Json& tags = member_of(game, "tags", Json::value_t::object);
    for (const auto& tag : tags.items())
        record.tags.push_back({tag.key(), text_member(tags, tag.key().c_str())});
    state_rules(record, rules);
    Situation situation(rules, record.start);
    static_cast<MoveSequence&>(record) = play_line(situation, record.start, game, 0);
    read_ending(record, situation.game, game);
    return Json{{"record", to_string(rules.board, record)}}.dump();
}

/// The games of a request's body. All are read first, so that too long a text is refused before
/// any work on it.
struct PostedGames {
    std::vector<ReadGame> games;
    Json warnings = Json::array();

    PostedGames(const Call& call, const Database& database) {
        RecordReader reader(database.rules(), bytes_of(call.body), call.notation());
        const bool coded = call.flag("codes");
        while (games.size() <= max_games_read) {
            std::optional<ReadGame> game = reader.read();
            for (const InputError& warning : reader.warnings()) {
                warnings.push_back(coded ? call.error(warning) : Json(printable(warning.what())));
            }
            if (!game && games.empty()) throw reader.no_game();
            if (!game) return;
            games.push_back(std::move(*game));
        }
        throw InputError(fmt::format("the text holds over {} games", max_games_read));
    }
};

/// A game with a fault has its error, and beside it any plies before the fault.
std::string read_games(const Call& call) {
    const Database database = call.database();
    const PostedGames posted(call, database);
    const auto game_json = [&](const ReadGame& game) {
        if (!game.has_content()) return call.error(*game.fault);
        try {
            database.graph().check(game.record.start.position);
            Json object = record_json(database.rules(), game.record);
            if (game.fault) object.update(call.error(*game.fault));
            return object;
        } catch (const Error& error) {
            return call.error(error);
        }
    };
    return Json{{"games", array_of(posted.games, game_json)}, {"warnings", posted.warnings}}.dump();
}

/// Hands over each game of the body as far as it is legal. Returns the `errors` and `warnings`.
Json take_games(const Call& call, const Database& database,
                const std::function<void(const Record&, std::uint64_t)>& take) {
    Json errors = Json::array();
    const PostedGames posted(call, database);
    for (std::uint64_t number = 1; number <= posted.games.size(); ++number) {
        const ReadGame& game = posted.games[number - 1];
        if (game.fault) errors.push_back(call.error(*game.fault));
        try {
            if (game.has_content()) take(game.record, number);
        } catch (const InputError& error) {
            errors.push_back(call.error(
                error.at(fmt::format("game {}", number), {{"game", std::to_string(number)}})));
        }
    }
    return {{"errors", std::move(errors)}, {"warnings", posted.warnings}};
}

/// Who made a mistake, and where. The ply counts from 0.
Json mistake_json(const Board& board, const Record& record, std::uint64_t game, std::size_t ply) {
    const Color side = record.side(ply);
    return {{"player", record.player(side).value_or(std::string(name_of(side)))},
            {"game", game},
            {"ply", ply + 1},
            {"side", to_string(side)},
            {"number", record.move_number(ply)},
            {"move", to_string(board, record.moves[ply].move)}};
}

std::string summarize_games(const Call& call) {
    const Database database = call.database();
    const std::size_t positions = call.count("top", Summary::usual_pitfalls, max_listed);
    const bool listed = call.flag("mistakes");
    Summary summary(database);
    Json mistakes = Json::array();
    const Json faults = take_games(call, database, [&](const Record& record, std::uint64_t game) {
        for (const std::size_t ply : summary.add(record, "", game)) {
            if (listed) mistakes.push_back(mistake_json(database.rules().board, record, game, ply));
        }
    });
    Json reply = summary_json(summary, positions);
    if (listed) {
        reply["position_count"] = summary.pitfall_count();
        reply["mistakes"] = std::move(mistakes);
    }
    reply.update(faults);
    return reply.dump();
}

std::string list_recorded_puzzles(const Call& call) {
    const Database database = call.database();
    RecordedPuzzles found(database, {call.count("count", max_listed, max_listed),
                                     call.integer("plies"), call.flag("missed")});
    const Json faults = take_games(call, database, [&](const Record& record, std::uint64_t game) {
        found.add(record, "", game);
    });
    Json reply{{"puzzles", puzzles_json(database.rules(), found.puzzles())}};
    reply.update(faults);
    return reply.dump();
}

}  // namespace

Routes record_routes() {
    return {
        {"/api/read", {"db", "notation", "codes"}, read_games, true},
        {"/api/record", {"db", "game"}, write_record},
        {"/api/puzzles",
         {"db", "notation", "plies", "count", "missed"},
         list_recorded_puzzles,
         true},
        {"/api/summary", {"db", "notation", "top", "mistakes"}, summarize_games, true},
    };
}

}  // namespace moulin::api
