#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/rules_json.hpp"
#include "game/words.hpp"
#include "records/opening_book.hpp"
#include "tools/commands/commands.hpp"
#include "tools/matches/referee.hpp"
#include "tools/matches/tournament_folder.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {
namespace {

/// Takes the games in order, playing those that the folder does not hold.
struct TournamentRunner {
    const Rules& rules;
    const TournamentFolder& folder;
    Referee& referee;
    Console& console;
    const std::vector<std::string>& names;
    const std::vector<OpeningLine>& lines;
    const std::vector<Pairing>& schedule;
    std::optional<Duration> move_time;
    std::vector<FinishedGame> games{};

    /// Returns early if the tournament is stopped.
    void run() {
        // Each game has its own seed, so that a stop changes none of the others.
        Random seeds(folder.seed());
        try {
            for (const Pairing pairing : schedule) games.push_back(finish(pairing, seeds.next()));
        } catch (const Stopped&) {
            console.say(fmt::format("\nStopped after {} of {} games. The same command goes on.",
                                    games.size(), schedule.size()));
        }
    }

    FinishedGame finish(Pairing pairing, std::uint64_t seed) {
        const OpeningLine& line = lines[pairing.opening];
        Match match{new_record("Tournament", line.start), Situation(line.game(rules)), move_time};
        match.earlier.set_tag("Round", std::to_string(pairing.round));
        match.earlier.set_tag("White", names[pairing.white]);
        match.earlier.set_tag("Black", names[pairing.black]);
        std::optional<Mistakes> mistakes = folder.load(games.size(), match);
        if (!mistakes) {
            referee.seat(pairing, seed);
            const std::string title =
                fmt::format("Game {} of {}: {} - {}", games.size() + 1, schedule.size(),
                            names[pairing.white], names[pairing.black]);
            play(title, match, [&] {
                mistakes = folder.save(games.size(), match, line.moves.size(), referee.database());
            });
            console.say(title + ": " + describe(*match.verdict()));
        }
        return {pairing, *match.verdict(), match.game().moves().size(), *mistakes};
    }

    /// A person's game is saved as it goes. One between programs begins again after a stop.
    void play(const std::string& title, Match& match, const std::function<void()>& save) {
        if (!referee.has_person()) {
            ProgressDisplay display(fmt::format("plies of game {}", games.size() + 1));
            for (; !match.verdict(); display.add()) referee.take_turn(match);
            return save();
        }
        console.say('\n' + title);
        const bool waits = console.interactive() && move_time;
        if (waits && to_lower(console.ask("Enter starts the clock, or quit>")) == "quit") {
            throw Adjourned();
        }
        console.forget_board();
        if (!match.game().moves().empty()) save();
        referee.play_aloud(match, save);
        console.show(match.game().rules(), {match.game().position(), std::nullopt});
    }

    /// What `--json` prints.
    [[nodiscard]] Json results(bool has_openings) const {
        Json object = api::provenance(rules);
        object["finished"] = games.size() == schedule.size();
        object["scheduled"] = schedule.size();
        object["seed"] = folder.seed();
        object.update(api::standings_json(names, games));
        Json& list = object["games"] = Json::array();
        for (const auto& [pairing, verdict, plies, mistakes] : games) {
            list.push_back({{"game", list.size() + 1},
                            {"round", pairing.round},
                            {"opening", has_openings ? Json(pairing.opening + 1) : Json()},
                            {"white", names[pairing.white]},
                            {"black", names[pairing.black]},
                            {"result", verdict.result()},
                            {"termination", verdict.termination()},
                            {"detail", api::text_or_null(verdict.detail)},
                            {"plies", plies},
                            {"white_mistakes", mistakes.white},
                            {"black_mistakes", mistakes.black},
                            {"record", folder.record_path(list.size()).string()}});
        }
        return object;
    }
};

std::string standings_table(std::span<const std::string> names,
                            std::span<const FinishedGame> games) {
    std::size_t width = width_of("Player");
    for (const std::string& name : names) width = std::max(width, width_of(name));
    std::string table = fmt::format(
        "Rank  {:{}}  Points   Won  Drawn  Lost         As White         As Black     H2H         "
        "SB  Mistakes  Forfeits\n",
        "Player", width);
    const auto brief = [](Results of) {
        return fmt::format("+{} ={} -{}", of.wins, of.draws, of.losses);
    };
    for (const Standing& row : standings(names.size(), games)) {
        table += fmt::format(
            "{:4}  {:{}} {:7.1f} {:5} {:6} {:5} {:>16} {:>16} {:7.1f} {:10.2f} {:9} {:9}\n",
            row.rank, names[row.player], width, row.points(), row.wins, row.draws, row.losses,
            brief(row.by_color[0]), brief(row.by_color[1]), row.head_to_head, row.sonneborn_berger,
            row.mistakes, row.forfeits);
    }
    if (names.size() != 2 || games.empty()) return table;
    const auto [score, low, high] = match_score(games);
    return fmt::format(
        "{}\n{} scores {:.1f}% against {}; the 95% confidence interval is {:.1f}% to {:.1f}%.\n",
        table, names[0], 100 * score, names[1], 100 * low, 100 * high);
}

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
    MatchOptions options{.move_time = std::chrono::seconds(60)};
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
        options.declare(command);
        command.flag("--json", json, "Print the standings and every result as JSON");
        rule_options.declare(command);
    }

    /// With no `--openings`, the start is the only line.
    [[nodiscard]] std::vector<OpeningLine> read_openings(const Rules& rules) const {
        constexpr std::size_t max_bytes = std::size_t{16} << 20;
        if (!openings) return {OpeningLine{options.start(rules)}};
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

    /// What tournament.json holds: all that must not change when a tournament is resumed. The
    /// number of rounds may.
    [[nodiscard]] Json terms(const Rules& rules, const std::vector<Entrant>& entrants,
                             const std::vector<OpeningLine>& lines) const {
        Json listed = Json::array();
        for (const Entrant& entrant : entrants) {
            listed.push_back({{"name", entrant.name}, {"player", printable(entrant.definition)}});
        }
        // Openings make it version 2, since an older program would silently ignore them.
        Json object{
            {"version", openings ? 2 : 1},
            {"players", listed},
            {"rules", parse_json(to_json(rules))},
            {"position", to_string(rules.board, options.start(rules))},
            {"move_time", options.move_time ? Json(in_seconds(*options.move_time)) : Json()},
            {"engine_time", in_seconds(options.engine_time)},
            {"seed", api::or_null(options.seed)}};
        if (!openings) return object;
        // They may be too many to store, so a digest stands for them.
        std::string text;
        for (const auto& [start, moves] : lines) {
            text += to_string(rules.board, start) + ' ' + to_string(rules.board, moves) + '\n';
        }
        object["openings"] = fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
        return object;
    }

    [[nodiscard]] Status run() const {
        const Rules rules = rule_options.rules();
        const std::vector<OpeningLine> lines = read_openings(rules);
        const std::vector<Pairing> schedule =
            openings ? round_robin(players.size(), rounds.value_or(1), lines.size())
                     : round_robin(players.size(), rounds.value_or(2));
        const std::vector<Entrant> entrants = parse_entrants(players);
        std::vector<std::string> names(entrants.size());
        std::ranges::transform(entrants, names.begin(), &Entrant::name);
        // A tournament that has begun can only go on with the options that it began with.
        if (!holds_tournament(out)) options.refuse_idle_options(entrants);
        const Database database = rule_options.open();
        // Mistakes are counted after a game: find out now if its sectors are not solved.
        for (const OpeningLine& line : lines) static_cast<void>(database.lookup(line.start));

        Console console(stderr);
        Referee referee(rules, entrants, options, console, [&] { return Database(database); });
        const TournamentFolder folder(out, terms(rules, entrants, lines));
        TournamentRunner runner{rules, folder, referee,  console,
                                names, lines,  schedule, options.move_time};
        if (openings) console.say(describe_book(lines));
        runner.run();

        folder.save_standings(names, runner.games);
        fmt::print("{}", json ? api::to_line(runner.results(openings.has_value())) + '\n'
                              : standings_table(names, runner.games));
        flush_output();  // A pending signal ends the process when the referee is destroyed.
        return referee.log_failed() ? Status::data_fault : Status::success;
    }
};

}  // namespace

void add_tournament(CommandLine& line) {
    line.add<Tournament>("tournament", "Run several rounds, with records and standings");
}

}  // namespace moulin::tools
