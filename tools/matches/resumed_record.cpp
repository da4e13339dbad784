#include "tools/matches/resumed_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "game/words.hpp"
#include "indexing/sector_graph.hpp"
#include "records/record_reader.hpp"
#include "records/record_writer.hpp"

namespace moulin::tools {
namespace {

constexpr std::array both_sides{Color::white, Color::black};
constexpr std::string_view any_engine = "uci";

std::string played_by_tag(Color color) {
    return fmt::format("{}PlayedBy", name_of(color));
}

/// "person" or a level, if that is the name, as it is for a player who was given none.
std::optional<std::string> player_named(std::string_view name) {
    if (name.ends_with(" 2")) name.remove_suffix(2);
    if (name != "person" && !find_level(name)) return std::nullopt;
    return std::string(name);
}

/// "person", a level or `any_engine`; none if the side has no name.
std::optional<std::string> recorded_player(const Record& record, Color color) {
    const std::string_view tag = record.tag(played_by_tag(color)).value_or("");
    if (tag == any_engine || player_named(tag) == tag) return std::string(tag);
    const std::optional<std::string> name = record.player(color);
    if (!name) return std::nullopt;
    return player_named(*name).value_or("person");
}

bool is_person(const std::string& player) {
    return parse_entrant(player).kind == Contestant::Kind::person;
}

/// Makes `line` a variation on that ply. Those of its own first move stand beside it.
void add_variation(RecordedMove& ply, MoveSequence line) {
    std::vector<MoveSequence> others;
    if (!line.moves.empty()) others.swap(line.moves.front().variations);
    ply.variations.push_back(std::move(line));
    ply.variations.insert(ply.variations.end(), others.begin(), others.end());
}

/// Gives the record the moves of `played`, and keeps what it had instead of them as a variation.
void replace_moves(const Board& board, Record& record, const Record& played) {
    const auto [first_old, first_new] = std::ranges::mismatch(
        record.moves, played.moves, {}, &RecordedMove::move, &RecordedMove::move);
    const auto fork = static_cast<std::size_t>(first_old - record.moves.begin());
    MoveSequence old;
    old.moves.assign(first_old, record.moves.end());
    old.pending = record.pending;
    RecordedMove mill = record.pending ? record.pending_ply() : RecordedMove{};
    const std::optional<Move> next =
        first_new == played.moves.end() ? played.pending : std::optional(first_new->move);
    record.moves.erase(first_old, record.moves.end());
    record.moves.insert(record.moves.end(), first_new, played.moves.end());
    record.pending = played.pending;

    const bool goes_on = !old.pending || (next && Setup{{}, old.pending}.allows(*next));
    if (old.moves.empty() && goes_on) {
        if (fork == record.moves.size()) return;
        mill.move = record.moves[fork].move;
        record.moves[fork] = std::move(mill);
        return record.set_pending_notes({});
    }
    old.set_pending_notes(std::move(mill));
    record.set_pending_notes({});
    if (fork < record.moves.size()) {
        add_variation(record.moves[fork], std::move(old));
    } else if (fork > 0) {
        // A variation needs a ply to stand in for, so it begins with the last one.
        old.moves.insert(old.moves.begin(), RecordedMove{record.moves.back().move});
        add_variation(record.moves.back(), std::move(old));
    } else {
        record.add_comment(variation_text(board, record, old, 0));
    }
}

}  // namespace

Record read_only_game(const Rules& rules, std::string_view text) {
    // The reader asks for no line past a game's result, so what is left of the text stood below it.
    RecordReader reader(rules, [&text](std::span<char> buffer) {
        const std::size_t line = std::min(text.find('\n'), buffer.size() - 1) + 1;
        const std::size_t count = text.copy(buffer.data(), line);
        text.remove_prefix(count);
        return count;
    });
    std::optional<Record> record = reader.next();
    if (!record) throw InputError("holds no game");
    record->add_comment(trim(text));
    if (reader.next()) throw InputError("holds more than one game");
    SectorGraph(rules).check(record->start.position);
    return std::move(*record);
}

std::vector<Entrant> entrants_for(const Record& record, const std::optional<std::string>& white,
                                  const std::optional<std::string>& black) {
    const auto player = [&](Color color, const std::optional<std::string>& given,
                            const std::optional<std::string>& opponent) {
        if (given) return given;
        // Whoever names one program takes the other side, as in a new game.
        if (opponent && !is_person(*opponent)) return std::optional<std::string>("person");
        std::optional<std::string> recorded = recorded_player(record, color);
        if (recorded != any_engine) return recorded;
        throw InputError(fmt::format("an engine played {}; name its command with --{} uci:COMMAND",
                                     name_of(color), to_string(color)));
    };
    const std::string first = player(Color::white, white, black).value_or("person");
    const std::string second =
        player(Color::black, black, white).value_or(is_person(first) ? "perfect" : "person");
    std::vector<Entrant> entrants = parse_entrants({first, second});
    for (const Color color : both_sides) {
        Entrant& entrant = entrants[static_cast<std::size_t>(color)];
        const std::optional<std::string> name = record.player(color);
        if (!entrant.named && name && !player_named(*name)) entrant.name = printable(*name);
    }
    return entrants;
}

void state_entrants(Record& record, const std::vector<Entrant>& entrants) {
    for (const Color color : both_sides) {
        const Entrant& entrant = entrants[static_cast<std::size_t>(color)];
        // An engine's command may hold paths, which do not belong in a record.
        const bool is_engine = entrant.kind == Contestant::Kind::engine;
        const std::string_view player = is_engine ? any_engine : entrant.definition;
        if (recorded_player(record, color) != player) record.set_tag(played_by_tag(color), player);
    }
}

Record continued(const Board& board, Record earlier, const Record& played) {
    const bool has_same_moves = earlier.pending == played.pending &&
                                std::ranges::equal(earlier.moves, played.moves, {},
                                                   &RecordedMove::move, &RecordedMove::move);
    // A game that is taken back whole waits for a first move, of which it can be a variation.
    const bool is_at_start = played.moves.empty() && played.pending == earlier.start.pending;
    const bool keeps_moves = has_same_moves || is_at_start;
    const bool result_stands = keeps_moves && earlier.result != "*" && !played.forfeit();
    if (!result_stands && (!keeps_moves || played.result != "*")) {
        if (earlier.result != "*") {
            const std::string_view cause = earlier.tag(termination_tag).value_or("");
            earlier.add_comment(fmt::format("The game had ended {}{}{}.", earlier.result,
                                            cause.empty() ? "" : ": ", cause));
        }
        replace_moves(board, earlier, played);
        earlier.forget_result();
        earlier.result = played.result;
    }
    const bool states_rules = earlier.tag("Rules").has_value();
    for (const auto& [name, value] : played.tags) {
        if (states_rules && (name == "Rules" || name == "Variant")) continue;
        if (!result_stands || name != termination_tag) earlier.set_tag(name, value);
    }
    return earlier;
}

}  // namespace moulin::tools
