#include "tools/matches/referee.hpp"

#include <fmt/format.h>

#include <utility>

#include "game/notation.hpp"
#include "game/words.hpp"
#include "tools/terminal/position_words.hpp"

namespace moulin::tools {
namespace {

/// Whether to rewrite a record that holds `saved` plies, now that its game has `plies`. A record is
/// written whole, so to do that after every move of a very long script would take quadratic time.
bool save_is_due(std::size_t plies, std::size_t saved, bool someone_types) {
    constexpr std::size_t long_game = 500;
    if (plies == saved) return false;
    return someone_types || plies <= long_game || plies < saved || plies - saved > saved / 20;
}

}  // namespace

Referee::Referee(const Rules& rules, const std::vector<Entrant>& entrants,
                 const MatchOptions& options, Console& console,
                 std::function<Database()> open_database)
    : entrants_(entrants),
      console_(console),
      open_database_(std::move(open_database)),
      log_(options.engine_log) {
    for (const Entrant& entrant : entrants) {
        auto& program = programs_.emplace_back();
        if (entrant.is_engine()) program.emplace<Engine>(entrant, rules, options, log_);
        if (entrant.is_level()) program = Player(database(), parse_level(entrant.definition), 0);
    }
}

const Database& Referee::database() {
    if (!database_) database_ = open_database_();
    return *database_;
}

void Referee::seat(Pairing pairing, std::uint64_t seed) {
    seated_ = pairing;
    Random seeds(seed);
    for (auto* program : {&programs_[pairing.white], &programs_[pairing.black]}) {
        const std::uint64_t own_seed = seeds.next();
        if (Engine* engine = std::get_if<Engine>(program)) engine->new_game();
        if (Player* player = std::get_if<Player>(program)) {
            *player = Player(database(), player->level(), own_seed);
        }
    }
}

bool Referee::is_person(Color color) const {
    return entrants_[seated_.player(color)].is_person();
}

bool Referee::has_person() const {
    return is_person(Color::white) || is_person(Color::black);
}

std::optional<Move> Referee::ask(const Match& match, const CasualCommands& casual) {
    const auto& [game, pending] = match.situation;
    const std::size_t mover = seated_.player(game.position().to_move);
    if (Engine* engine = std::get_if<Engine>(&programs_[mover]))
        return engine->ask(match.situation);
    Player* player = std::get_if<Player>(&programs_[mover]);
    if (player == nullptr) return console_.ask_turn(entrants_[mover].name, match, casual);

    // A level is never timed: a slow disk must not change a game that a seed should fix.
    const auto [move, proved] = player->choose(game, pending);
    if (player->level() >= Level::hard && !proved &&
        !database().is_solved(sector_of(game.position()))) {
        console_.say(fmt::format("The next move is {}.", inexact_notice(database().folder())));
    }
    return move;
}

bool Referee::take_turn(Match& match, const CasualCommands& casual) try {
    throw_if_stopped();
    const std::optional<Move> move = ask(match, casual);
    if (move) match.situation.play(*move);
    return move.has_value();
} catch (const Concession& concession) {
    match.concession = concession;
    return false;
}

void Referee::play_aloud(Match& match, const std::function<void()>& save,
                         const CasualCommands& casual) {
    const std::vector<Move>& moves = match.game().moves();
    std::size_t saved = moves.size();
    try {
        while (!match.verdict()) {
            if (save_is_due(moves.size(), saved, has_person() && console_.interactive())) {
                saved = moves.size();
                save();
            }
            const Color mover = match.game().position().to_move;
            if (!take_turn(match, casual)) continue;
            const std::string move = to_string(match.game().rules().board, moves.back());
            console_.say(fmt::format("{} plays {}.", name_of(mover), move));
        }
    } catch (...) {
        if (saved != moves.size()) save();
        throw;
    }
    save();
}

}  // namespace moulin::tools
