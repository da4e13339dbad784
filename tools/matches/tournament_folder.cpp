#include "tools/matches/tournament_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "api/json/standings_json.hpp"
#include "game/json.hpp"
#include "records/record_reader.hpp"
#include "tools/engines/engine_log.hpp"
#include "tools/matches/resumed_record.hpp"
#include "tools/matches/saved_game.hpp"
#include "tools/matches/tournament_table.hpp"
#include "tools/options/match_options.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/output_file.hpp"
#include "tools/terminal/shell.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

namespace fs = std::filesystem;

constexpr const char* terms_name = "tournament.json";
constexpr const char* games_name = "games";
constexpr const char* standings_name = "standings.csv";
constexpr const char* white_mistakes_tag = "WhiteMistakes";
constexpr const char* black_mistakes_tag = "BlackMistakes";
constexpr std::size_t max_terms_bytes = std::size_t{4} << 20;

const fs::path& created(const fs::path& folder) {
    if (folder.empty()) throw InputError("--out takes a folder, not an empty word");
    create_folder(folder);
    return folder;
}

std::optional<int> number_in(const Record& record, const char* tag) {
    return to_int(record.tag(tag).value_or(""));
}

bool begins_with(const Record& record, const OpeningLine& line) {
    return record.start == Setup{line.start, std::nullopt} &&
           record.moves.size() >= line.moves.size() &&
           std::ranges::equal(std::span(record.moves).first(line.moves.size()), line.moves, {},
                              &RecordedMove::move);
}

}  // namespace

TournamentFolder::TournamentFolder(fs::path path, TournamentTerms terms)
    : path_(std::move(path)), terms_(std::move(terms)), lock_(created(path_)) {
    if (holds_tournament(path_)) {
        resume();
    } else {
        begin();
    }
    create_folder(path_ / games_name);
}

void TournamentFolder::begin() {
    for (const char* name : {games_name, standings_name}) {
        if (!fs::exists(path_ / name)) continue;
        throw InputError(fmt::format("{} is there already, with no {}; give another --out",
                                     printable((path_ / name).string()), terms_name));
    }
    if (!terms_.seed) terms_.seed = std::random_device()();
    write_file(path_ / terms_name, terms_json(terms_).dump(2) + '\n', IfExists::refuse);
}

void TournamentFolder::resume() {
    const fs::path file = path_ / terms_name;
    api::Json stored;
    try {
        stored = parse_json(read_text(open_input(file.string()), max_terms_bytes));
    } catch (const InputError& error) {
        throw DatabaseError(Fault::damaged, file, error.what());
    } catch (const Json::exception&) {
        stored = nullptr;
    }
    if (!stored.contains("seed") || !stored["seed"].is_number_unsigned()) {
        throw DatabaseError(Fault::damaged, file, "these are not the terms of a tournament");
    }
    if (!terms_.seed) terms_.seed = stored["seed"].get<std::uint64_t>();
    // The openings are compared first, since the version follows from them.
    api::Json wanted{{"openings", nullptr}};
    wanted.update(terms_json(terms_));
    for (const auto& item : wanted.items()) {
        if (stored[item.key()] == item.value()) continue;
        throw InputError(fmt::format(
            "{} is of another tournament, which differs in \"{}\"; repeat the command that began "
            "that one, or give another --out",
            printable(file.string()), item.key()));
    }
}

fs::path TournamentFolder::record_path(std::size_t index) const {
    return path_ / games_name / fmt::format("{:06}.pgn", index + 1);
}

TournamentFolder::Saved TournamentFolder::load(std::size_t index, Pairing pairing) const {
    const fs::path file = record_path(index);
    if (!fs::exists(file)) {
        const OpeningLine line = terms_.line(pairing);
        Record record = new_record("Tournament", line.start);
        record.set_tag("Round", std::to_string(pairing.round));
        return {record, line.game(terms_.rules), std::nullopt};
    }
    try {
        return read(file, pairing);
    } catch (const InputError& error) {
        throw DatabaseError(Fault::damaged, file,
                            fmt::format("{}; mend the file, or run `rm {}` to play that game again",
                                        error.what(), shell_path(file)));
    }
}

TournamentFolder::Saved TournamentFolder::read(const fs::path& file, Pairing pairing) const {
    const std::optional<Record> record =
        RecordReader(terms_.rules, open_input(file.string())).next();
    if (!record || !begins_with(*record, terms_.line(pairing)) ||
        record->tag("White") != terms_.entrants[pairing.white].name ||
        record->tag("Black") != terms_.entrants[pairing.black].name) {
        throw InputError("this is not the game that belongs here");
    }
    Saved saved{*record, replay(terms_.rules, *record).game, std::nullopt};
    const std::optional<Verdict> verdict = recorded_verdict(saved.game, *record);
    if (record->result != (verdict ? verdict->result() : "*")) {
        throw InputError("the result does not follow from the moves");
    }
    const std::optional<int> white = number_in(*record, white_mistakes_tag);
    const std::optional<int> black = number_in(*record, black_mistakes_tag);
    if (verdict && (!white || !black)) throw InputError("the counts of mistakes are missing");
    if (verdict) saved.finished = {pairing, *verdict, saved.game.moves().size(), {*white, *black}};
    return saved;
}

std::optional<FinishedGame> TournamentFolder::save(std::size_t index, Pairing pairing,
                                                   const Record& earlier, const Match& match,
                                                   const Database& database) const {
    Record record = continued(
        terms_.rules.board, earlier,
        match.record(terms_.entrants[pairing.white].name, terms_.entrants[pairing.black].name));
    if (const std::vector<Move> opening = terms_.line(pairing).moves; !opening.empty()) {
        record.set_tag(opening_plies_tag, std::to_string(opening.size()));
    }
    std::optional<FinishedGame> finished;
    if (const std::optional<Verdict> verdict = match.verdict()) {
        finished = {pairing, *verdict, record.moves.size(), count_mistakes(database, record)};
        record.set_tag(white_mistakes_tag, std::to_string(finished->mistakes.white));
        record.set_tag(black_mistakes_tag, std::to_string(finished->mistakes.black));
    }
    write_file(record_path(index), to_string(terms_.rules.board, record), IfExists::replace);
    return finished;
}

api::Json TournamentFolder::results(std::span<const FinishedGame> games) const {
    std::vector<std::string> names(terms_.entrants.size());
    std::ranges::transform(terms_.entrants, names.begin(), &Entrant::name);
    api::Json object = api::standings_json(names, games);
    api::Json& list = object["games"] = api::Json::array();
    for (const auto& [pairing, verdict, plies, mistakes] : games) {
        list.push_back(
            {{"game", list.size() + 1},
             {"round", pairing.round},
             {"opening", terms_.openings.empty() ? api::Json() : api::Json(pairing.opening + 1)},
             {"white", names[pairing.white]},
             {"black", names[pairing.black]},
             {"result", verdict.result()},
             {"termination", verdict.termination()},
             {"detail", api::text_or_null(verdict.detail)},
             {"plies", plies},
             {"white_mistakes", mistakes.white},
             {"black_mistakes", mistakes.black},
             {"record", record_path(list.size()).string()}});
    }
    return object;
}

void TournamentFolder::save_standings(std::span<const FinishedGame> games) const {
    // Without the mark, Excel does not read the names as UTF-8.
    const std::string byte_order_mark = "\uFEFF";
    const fs::path file = path_ / standings_name;
    if (fs::is_regular_file(file)) {
        std::string found = bytes_in(file);
        // Release 1.0.0 wrote no mark, and no totals by colour.
        constexpr std::size_t released_columns = 11;
        if (found.starts_with(byte_order_mark)) found.erase(0, byte_order_mark.size());
        // After a crash, the file lacks the games that were played since the stop before it.
        const api::Json own = results(games.first(std::min(games_counted_in(found), games.size())));
        if (found != standings_csv(own) && found != standings_csv(own, released_columns)) {
            return print_message(
                fmt::format("{}: warning: left as it is, since it was edited or counts other "
                            "games; for a new one, rename or delete it and repeat the command",
                            printable(file.string())));
        }
    }
    write_file(file, byte_order_mark + standings_csv(results(games)), IfExists::replace);
}

bool holds_tournament(const fs::path& folder) {
    std::error_code unknown;
    return fs::exists(folder / terms_name, unknown);
}

bool is_tournament_file(const fs::path& file) {
    return holds_tournament(file.parent_path()) &&
           (file.filename() == terms_name || file.filename() == standings_name ||
            is_engine_log(file));
}

}  // namespace moulin::tools
