#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "analysis/random.hpp"
#include "api/json/database_json.hpp"
#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/words.hpp"
#include "tools/commands/commands.hpp"
#include "tools/matches/saved_game.hpp"
#include "tools/matches/tournament_folder.hpp"
#include "tools/matches/tournament_table.hpp"
#include "tools/options/match_options.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/stop_signals.hpp"

namespace moulin::tools {
namespace {

using Kind = Contestant::Kind;

/// Takes the games in order, playing those that the folder does not hold.
struct TournamentRunner {
    const Database& database;
    const TournamentFolder& folder;
    const std::vector<Pairing>& schedule;
    const Contestants& contestants;
    Console& console;
    std::vector<FinishedGame> games{};

    /// Returns early if the tournament is stopped.
    void run() {
        // Each game has its own seed, so that a stop changes none of the others.
        Random seeds(*folder.terms().seed);
        try {
            for (const Pairing pairing : schedule) {
                const std::uint64_t seed = seeds.next();
                const TournamentFolder::Saved saved = folder.load(games.size(), pairing);
                games.push_back(saved.finished ? *saved.finished : play(pairing, saved, seed));
            }
        } catch (const Stopped&) {
            console.say(fmt::format("\nStopped after {} of {} games. The same command goes on.",
                                    games.size(), schedule.size()));
        }
    }

    FinishedGame play(Pairing pairing, const TournamentFolder::Saved& begun, std::uint64_t seed) {
        const std::vector<Entrant>& entrants = folder.terms().entrants;
        const std::string title =
            fmt::format("Game {} of {}: {} - {}", games.size() + 1, schedule.size(),
                        entrants[pairing.white].name, entrants[pairing.black].name);
        Match match(Situation(begun.game), *contestants[pairing.white], *contestants[pairing.black],
                    Clock(folder.terms().move_time), seed);
        if (match.kind(Color::white) == Kind::person || match.kind(Color::black) == Kind::person) {
            console.say('\n' + title);
            play_at_the_console(pairing, begun.record, match);
        }
        ProgressDisplay display(fmt::format("plies of game {}", games.size() + 1));
        for (; !match.verdict(); display.add()) take_turn(match);

        FinishedGame finished = *folder.save(games.size(), pairing, begun.record, match, database);
        display.end();
        console.say(fmt::format("{}: {}", title, describe(finished.verdict)));
        return finished;
    }

    /// A person's game is saved as it goes. One between programs begins again after a stop.
    void play_at_the_console(Pairing pairing, const Record& earlier, Match& match) {
        if (console.interactive() && folder.terms().move_time) {
            const std::optional<std::string> answer =
                console.ask("Enter starts the clock, or quit>");
            if (!answer || to_lower(trim(*answer)) == "quit") throw Stopped();
        }
        console.forget_board();
        for (std::size_t saved = 0; !match.verdict();) {
            const std::size_t plies = match.game().moves().size();
            if (plies > 0 && save_is_due(plies, saved, console.interactive())) {
                folder.save(games.size(), pairing, earlier, match, database);
                saved = plies;
            }
            try {
                take_turn(match);
            } catch (const Stopped&) {
                if (saved < plies) folder.save(games.size(), pairing, earlier, match, database);
                throw;
            }
            if (match.game().moves().size() > plies) console.announce(match.game());
        }
        console.show(match.game().rules(), {match.game().position(), std::nullopt});
    }

    static void take_turn(Match& match) {
        throw_if_stopped();
        if (match.play_turn() == Request::adjourn) throw Stopped();
    }
};

void check_starts(const Rules& rules, const std::vector<OpeningLine>& lines) {
    const SectorGraph graph(rules);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        try {
            graph.check(lines[i].start);
        } catch (const InputError&) {
            throw InputError(fmt::format(
                "opening {} begins at {}, which cannot arise with {}; give the rule options with "
                "which the openings were made",
                i + 1, to_string(rules.board, lines[i].start), describe(rules)));
        }
    }
}

/// Summarises an opening book, so that the user sees at once if it was split wrongly.
std::string describe_book(const std::vector<OpeningLine>& lines) {
    const auto [shortest, longest] =
        std::ranges::minmax(lines, {}, [](const OpeningLine& line) { return line.moves.size(); });
    const std::string plies = counted(std::ssize(longest.moves), "ply", "plies");
    const bool alike = shortest.moves.size() == longest.moves.size();
    return fmt::format("{} of {}{}.", counted(std::ssize(lines), "opening", "openings"),
                       alike ? "" : fmt::format("{} to ", shortest.moves.size()), plies);
}

struct Tournament {
    RuleOptions rule_options;
    MatchOptions options;
    std::vector<std::string> players;
    std::optional<int> rounds;
    std::optional<std::string> openings;
    std::string out = "tournament";
    bool json = false;

    void declare(Command& command) {
        command.option("players", "PLAYER", players,
                       "Two or more of person, beginner, easy, medium, hard, perfect and "
                       "uci:COMMAND, with NAME= in front if you like");
        command.require("players");
        command.option(
            "--rounds", "N", rounds,
            "How often each pair meets (default: 2), or goes through the openings (default: 1)");
        command.option("--openings", "FILE", openings,
                       "Each pair plays each of these lines twice, once with each colour");
        command.option("--out", "DIR", out, "For records and standings (default: tournament)");
        options.declare(command, "60");
        command.flag("--json", json, "Print the standings and every result as JSON");
        rule_options.declare(command);
    }

    [[nodiscard]] std::vector<OpeningLine> read_openings(const Rules& rules) const {
        constexpr std::size_t max_bytes = std::size_t{16} << 20;
        if (!openings) return {};
        if (options.start_given()) {
            throw InputError("each opening says where it begins; leave out --first and --position");
        }
        const ByteSource source = open_input(*openings);
        try {
            std::vector<OpeningLine> lines = read_opening_book(rules, read_text(source, max_bytes));
            check_starts(rules, lines);
            return lines;
        } catch (const InputError& error) {
            throw error.at(printable(*openings));
        }
    }

    [[nodiscard]] Status run() const {
        const Rules rules = rule_options.rules();
        const std::vector<OpeningLine> lines = read_openings(rules);
        const std::vector<Pairing> schedule =
            openings ? round_robin(players.size(), rounds.value_or(1), lines.size())
                     : round_robin(players.size(), rounds.value_or(2));
        const TournamentTerms terms{rules,
                                    options.start(rules),
                                    parse_entrants(players),
                                    options.move_time(),
                                    options.engine_time(),
                                    options.seed(),
                                    lines};
        // A tournament that has begun can only go on with the options that it began with.
        if (!holds_tournament(out)) options.refuse_idle_options(terms.entrants);
        const Database database = rule_options.open();
        // Mistakes are counted after a game: find out now if its sectors are not solved.
        if (lines.empty()) static_cast<void>(database.lookup(terms.start));
        for (const OpeningLine& line : lines) static_cast<void>(database.lookup(line.start));

        const StopSignals signals;
        Console console(stderr);
        EngineLog log(options.engine_log());
        const Contestants contestants = make_contestants(
            terms.entrants, [&] { return Database(database); },
            {rules, terms.engine_time, terms.move_time, &log}, console);
        const TournamentFolder folder(out, terms);
        TournamentRunner runner{database, folder, schedule, contestants, console};
        if (openings) console.say(describe_book(lines));
        runner.run();

        folder.save_standings(runner.games);
        api::Json results = api::provenance(rules);
        results["finished"] = runner.games.size() == schedule.size();
        results["scheduled"] = schedule.size();
        results["seed"] = *folder.terms().seed;
        results.update(folder.results(runner.games));
        fmt::print("{}", json ? api::to_line(results) + '\n' : standings_table(results));
        flush_output();  // A pending signal ends the process when `signals` is destroyed.
        return log.failed() ? Status::data_fault : Status::success;
    }
};

}  // namespace

void add_tournament(CommandLine& line) {
    line.add<Tournament>("tournament", "Run several rounds, with records and standings");
}

}  // namespace moulin::tools
