// The functions of moulin.study. Each result comes as the command prints it, in JSON or as a
// .npy file, so that both have one form.

#include <pybind11/stl/filesystem.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "analysis/data/npy.hpp"
#include "analysis/data/reachable.hpp"
#include "analysis/puzzles/puzzles.hpp"
#include "api/json/database_json.hpp"
#include "api/json/games_json.hpp"
#include "api/json/study_json.hpp"
#include "bindings/python/module.hpp"
#include "db/location.hpp"
#include "game/words.hpp"
#include "play/self_play.hpp"
#include "records/record_reader.hpp"

namespace moulin::bindings {
namespace {

std::vector<Sector> parse_sectors(const std::vector<std::string>& names) {
    std::vector<Sector> sectors(names.size());
    std::ranges::transform(names, sectors.begin(), parse_sector);
    return sectors;
}

/// Lets Ctrl-C end a long call. The lock need not be held.
void check_interrupt() {
    const py::gil_scoped_acquire lock;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

ByteSink sink_of(const py::function& write) {
    return [&write](ByteView bytes) {
        check_interrupt();
        const py::gil_scoped_acquire lock;
        write(py::bytes(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
    };
}

/// `texts` yields a name and a text for each file. Calls into.add(record, name, number) for each
/// game.
template <class Collector>
void read_records(const Rules& rules, const py::iterable& texts, Collector& into) {
    for (const py::handle item : texts) {
        const auto [name, text] = item.cast<std::pair<std::string, std::string>>();
        RecordReader reader(rules, bytes_of(text));
        const auto warn = [&, prefix = name.empty() ? "" : name + ": "] {
            for (const InputError& warning : reader.warnings()) {
                py::module_::import("warnings").attr("warn")(prefix + warning.what());
            }
        };
        try {
            while (const std::optional<Record> record = unlocked([&] { return reader.next(); })) {
                warn();
                unlocked([&, &file = name] { into.add(*record, file, reader.game_number()); });
                check_interrupt();
            }
            warn();
            if (reader.game_number() == 0) throw reader.no_game();
        } catch (const InputError& error) {
            throw name.empty() ? error : error.at(name);
        }
    }
}

// By value: another thread may play on while the lock is released.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
std::string openings(const Database& database, Situation root, int plies, bool sound,
                     const std::optional<std::string>& repertoire) {
    const OpeningOptions options{plies, sound, find_color(repertoire.value_or(""))};
    const py::gil_scoped_release release;
    const OpeningTree tree(database, root, options);
    return api::whole_text(
        [&](auto& sink) { api::write_openings_json(tree, tree.listed(), sink); });
}

std::string summarize(const Database& database, const py::iterable& texts, std::size_t top) {
    Summary summary(database);
    read_records(database.rules(), texts, summary);
    return unlocked([&] { return api::to_line(api::summary_json(summary, top)); });
}

/// The records that have a result, as the games of a tournament.
struct RecordedResults {
    const Database& database;
    std::vector<std::string> names{};
    std::vector<FinishedGame> games{};

    void add(const Record& record, const std::string& /*file*/, std::uint64_t /*game*/) {
        if (record.result == "*") return;
        const auto player = [&](Color color) {
            const std::string name = record.player(color).value_or(std::string(name_of(color)));
            if (std::ranges::count(names, name) == 0) names.push_back(name);
            return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
        };
        // Of the reasons for a result, standings count only a forfeit other than a resignation.
        Verdict verdict{std::nullopt, record.forfeit().value_or(Forfeit::resignation)};
        if (record.result == "1-0") verdict.winner = Color::white;
        if (record.result == "0-1") verdict.winner = Color::black;
        const Pairing pairing{1, player(Color::white), player(Color::black)};
        games.push_back({pairing, verdict, record.moves.size(), count_mistakes(database, record)});
    }
};

std::string standings_of(const Database& database, const py::iterable& texts) {
    RecordedResults found{database};
    read_records(database.rules(), texts, found);
    return api::to_line(api::standings_json(found.names, found.games));
}

std::string puzzles(const Database& database, int plies, std::size_t count, std::uint64_t seed,
                    const std::vector<std::string>& sectors) {
    const std::vector<Puzzle> found =
        find_puzzles(database, {plies, count, seed, parse_sectors(sectors)},
                     quick_games(database.rules(), seed));
    return api::puzzles_json(database.rules(), found).dump();
}

std::string puzzles_from(const Database& database, const py::iterable& texts,
                         std::optional<int> plies, std::optional<std::size_t> count, bool missed) {
    RecordedPuzzles found(database, {count.value_or(PuzzleOptions::max_count), plies, missed});
    read_records(database.rules(), texts, found);
    return api::to_line(api::puzzles_json(database.rules(), found.puzzles()));
}

void write_sample(const Database& database, const py::function& write, std::uint64_t count,
                  std::uint64_t seed, const std::vector<std::string>& sectors,
                  std::optional<int> outcome, bool balance_sectors, bool from_play, bool distinct,
                  bool all_boards, bool moves) {
    SampleOptions options{count,    seed,      parse_sectors(sectors), {}, balance_sectors,
                          distinct, all_boards};
    options.with_moves = moves;
    if (outcome) options.outcome = static_cast<Outcome>(*outcome);
    if (from_play) options.games = self_play(database, seed);
    export_sample(database, options, sink_of(write));
}

std::uint64_t write_sector(const Database& database, const py::function& write,
                           const std::string& sector) {
    return export_sector(database, parse_sector(sector), sink_of(write));
}

std::string zugzwangs(const Database& database, const std::string& sector,
                      std::optional<std::uint64_t> listed) {
    return api::whole_text([&](const api::TextSink& sink) {
        api::write_zugzwangs_json(database, parse_sector(sector), listed.value_or(UINT64_MAX),
                                  sink);
    });
}

std::string stats(const Database& database, const std::vector<std::string>& sectors,
                  bool reachable) {
    std::vector<SectorStatistics> found;
    for (const Sector sector : select_sectors(database, parse_sectors(sectors))) {
        found.push_back(statistics(database, sector));
    }
    if (reachable) {
        const auto pages = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES));
        count_reachable(
            database, found,
            {static_cast<int>(std::thread::hardware_concurrency()), pages * ::sysconf(_SC_PAGESIZE),
             [](const auto& /*progress*/) { check_interrupt(); }});
    }
    return api::stats_object(database, found).dump();
}

std::string databases(const std::optional<std::filesystem::path>& home) {
    return api::to_line(api::databases_json(home ? *home : database_home()));
}

std::string compare_databases(const Database& first, const Database& second) {
    // Taking the lock for each block would be slow beside a busy thread.
    constexpr std::uint64_t positions_between_checks = 1 << 22;
    std::uint64_t unchecked = 0;
    const auto progress = [&](std::uint64_t done) {
        if ((unchecked += done) < positions_between_checks) return;
        unchecked = 0;
        check_interrupt();
    };
    return api::to_line(api::comparison_json(first, second, progress));
}

}  // namespace

void bind_study(py::module_& module) {
    const py::call_guard<py::gil_scoped_release> without_lock;
    module.def("openings", openings)
        .def("summarize", summarize)
        .def("standings", standings_of)
        .def("puzzles", puzzles, without_lock)
        .def("puzzles_from", puzzles_from)
        .def("write_sample", write_sample, without_lock)
        .def("write_sector", write_sector, without_lock)
        .def("zugzwangs", zugzwangs, without_lock)
        .def("stats", stats, without_lock)
        .def("databases", databases, without_lock)
        .def("compare", compare_databases, without_lock);
}

}  // namespace moulin::bindings
