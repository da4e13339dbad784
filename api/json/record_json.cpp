#include "api/json/record_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include "game/error.hpp"
#include "game/notation.hpp"
#include "game/notation/move_scanner.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "records/record_builder.hpp"
#include "records/record_writer.hpp"
#include "records/stated_rules.hpp"

namespace moulin::api {
namespace {

/// The move with its captures ordered as `legal_moves` has them, so clients may compare names.
Move as_listed(const Rules& rules, const Position& position, const Move& move) {
    if (move.victims().size() < 2) return move;
    const std::vector<Move> legal = legal_moves(rules, position);
    const auto found = std::ranges::find(legal, move);
    return found == legal.end() ? move : *found;
}

/// JSON gives a pending move no notes of its own, so they join the last comment of its line, which
/// begins at that ply of the record.
void move_pending_notes(const Board& board, const Record& record, MoveSequence& line,
                        std::size_t ply) {
    for (RecordedMove& recorded : line.moves) {
        for (MoveSequence& other : recorded.variations)
            move_pending_notes(board, record, other, ply);
        ++ply;
    }
    if (!line.pending) return;
    const RecordedMove mill = line.pending_ply();
    if (!mill.mark.empty()) line.add_comment(to_string(board, mill.move) + mill.mark);
    line.add_comment(mill.comment);
    for (const MoveSequence& other : mill.variations)
        line.add_comment(variation_text(board, record, other, ply));
}

Json sequence_json(const Rules& rules, Position position, const MoveSequence& line) {
    const Board& board = rules.board;
    Json moves = Json::array();
    for (const RecordedMove& recorded : line.moves) {
        Json variations = Json::array();
        for (const MoveSequence& other : recorded.variations)
            variations.push_back(sequence_json(rules, position, other));
        Json& ply = moves.emplace_back();
        ply["move"] = to_string(board, as_listed(rules, position, recorded.move));
        ply["mark"] = recorded.mark;
        ply["comment"] = recorded.comment;
        ply["variations"] = std::move(variations);
        position = after(position, recorded.move);
    }
    Json object;
    object["comment"] = line.comment;
    object["moves"] = std::move(moves);
    object["pending"] = line.pending ? Json(to_string(board, *line.pending)) : Json();
    return object;
}

/// Refuses unknown keys, since the data under a misspelt one would be lost silently.
void require_keys(const Json& object, std::string_view what,
                  std::initializer_list<std::string_view> keys) {
    if (!object.is_object()) throw InputError(fmt::format("{} must be an object", what));
    for (const auto& member : object.items()) {
        if (std::ranges::count(keys, member.key()) > 0) continue;
        throw InputError(fmt::format("{} has the unknown key {}", what, in_quotes(member.key())));
    }
}

/// Null if the member is missing or null.
const Json* find_member(const Json& object, const char* key, Json::value_t type) {
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) return nullptr;
    if (found->type() == type) return &*found;
    throw InputError(
        fmt::format("a game's '{}' must be of the type {}", key, Json(type).type_name()));
}

std::string text_member(const Json& object, const char* key) {
    const Json* text = find_member(object, key, Json::value_t::string);
    return text != nullptr ? text->get<std::string>() : "";
}

/// Plays the lines of one game on one board, taking each variation back after it.
class SequenceReader {
public:
    SequenceReader(const Rules& rules, const Setup& start)
        : start_(start), situation_(rules, start) {}

    [[nodiscard]] const Game& game() const { return situation_.game; }

    MoveSequence read(const Json& object, int depth) {
        MoveSequence line;
        line.comment = text_member(object, "comment");
        if (const Json* moves = find_member(object, "moves", Json::value_t::array)) {
            for (const Json& ply : *moves) line.moves.push_back(read_ply(ply, depth));
        }
        if (const std::string pending = text_member(object, "pending"); adds_to_turn(pending)) {
            situation_.play(parse_move(situation_, pending));
            if (!situation_.pending)
                throw InputError(printable(pending) +
                                 " is a whole turn, so it cannot be 'pending'");
        }
        line.pending = situation_.pending;
        return line;
    }

private:
    /// A start that owes a capture has begun the turn itself, and only victims can be added to it.
    [[nodiscard]] bool adds_to_turn(const std::string& pending) const {
        if (pending.empty() || !situation_.pending) return !pending.empty();
        return game().rules().captures == Captures::each_mill &&
               pending != to_string(game().rules().board, *situation_.pending);
    }

    RecordedMove read_ply(const Json& ply, int depth) {
        require_keys(ply, "a ply", {"move", "mark", "comment", "variations"});
        const std::size_t before = game().moves().size();
        if (before == max_plies_read) {
            throw InputError(fmt::format("the game passes the limit of {} plies", max_plies_read));
        }
        RecordedMove recorded{parse_move(situation_, text_member(ply, "move")),
                              text_member(ply, "mark"), text_member(ply, "comment")};
        if (const Json* variations = find_member(ply, "variations", Json::value_t::array)) {
            for (const Json& variation : *variations) {
                if (depth == max_nesting) {
                    throw InputError(
                        fmt::format("variations nest deeper than the limit of {}", depth));
                }
                require_keys(variation, "a variation", {"comment", "moves", "pending"});
                MoveSequence line = read(variation, depth + 1);
                rewind(situation_, start_, before);
                if (line.moves.empty() && !line.pending)
                    throw InputError("a variation must have a move");
                recorded.variations.push_back(std::move(line));
            }
        }
        situation_.play(recorded.move);
        if (situation_.pending) {
            const bool one = recorded.move.captures.empty() && situation_.setup().owed == 1;
            throw InputError(fmt::format(
                "{} closes {}, or give it as 'pending'",
                to_string(game().rules().board, recorded.move),
                one ? "a mill: name its capture" : "several mills: name a capture for each"));
        }
        return recorded;
    }

    Setup start_;
    Situation situation_;
};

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

}  // namespace

Json record_json(const Rules& rules, const Record& record) {
    Json tags = Json::object();
    for (const auto& [name, value] : record.tags) tags.emplace(name, value);
    MoveSequence line = static_cast<const MoveSequence&>(record);
    move_pending_notes(rules.board, record, line, 0);
    Json object = sequence_json(rules, record.start.position, line);
    object["tags"] = std::move(tags);
    object["start"] = to_string(rules.board, record.start.position);
    object["first"] = to_string(record.start.position.to_move);
    object["result"] = record.result;
    const std::optional<Forfeit> forfeit = record.forfeit();
    object["forfeit"] = forfeit ? Json(to_string(*forfeit)) : Json();
    return object;
}

Record record_from_json(const Database& database, const Json& game) {
    require_keys(game, "'game'",
                 {"comment", "moves", "pending", "tags", "start", "first", "result", "forfeit"});
    const Rules& rules = database.rules();
    Record record;
    const std::string start = text_member(game, "start");
    const Color first = find_color(text_member(game, "first")).value_or(Color::white);
    record.start = start.empty() ? Setup{start_position(rules, first), std::nullopt}
                                 : parse_setup(rules, start);
    database.graph().check(record.start.position);
    if (const Json* tags = find_member(game, "tags", Json::value_t::object)) {
        for (const auto& tag : tags->items())
            record.tags.push_back({tag.key(), text_member(*tags, tag.key().c_str())});
    }
    state_rules(record, rules);
    SequenceReader reader(rules, record.start);
    static_cast<MoveSequence&>(record) = reader.read(game, 0);
    read_ending(record, reader.game(), game);
    return record;
}

}  // namespace moulin::api
