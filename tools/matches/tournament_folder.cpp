#include "tools/matches/tournament_folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <utility>

#include "records/record_reader.hpp"
#include "tools/engines/engine_log.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/output_file.hpp"
#include "tools/terminal/shell.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/table_cells.hpp"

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

/// Whether the record has the players of the match, its start and its moves so far.
bool continues(const Record& record, const Match& match) {
    const Record& begun = match.earlier;
    const std::vector<Move>& opening = match.game().moves();
    return record.tag("White") == begun.tag("White") && record.tag("Black") == begun.tag("Black") &&
           record.start == begun.start &&
           std::ranges::mismatch(opening, record.moves, {}, {}, &RecordedMove::move).in1 ==
               opening.end();
}

/// With the first so many keys of a row as its columns. No name in it is run as a formula.
std::string standings_csv(const Json& results, std::size_t columns = SIZE_MAX) {
    std::string csv;
    for (const Json& row : results.at("standings")) {
        std::vector<std::string> keys;
        std::vector<std::string> cells;
        for (auto cell = row.begin(); cell != row.end() && cells.size() < columns; ++cell) {
            keys.push_back(cell.key());
            cells.push_back(cell->is_string() ? csv_text(cell->get<std::string>())
                                              : fmt::to_string(cell->get<double>()));
        }
        if (csv.empty()) csv = fmt::format("{}\n", fmt::join(keys, ","));
        csv += fmt::format("{}\n", fmt::join(cells, ","));
    }
    return csv;
}

/// How many games a text of `standings_csv` adds up. For any other text the number means nothing.
std::size_t games_counted_in(std::string_view csv) {
    std::size_t sides = 0;
    while (!csv.empty()) {
        // The name, which may hold commas, ends with the last quote. The points and games follow.
        std::string_view row = take_line(csv);
        row.remove_prefix(row.rfind('"') + 1);
        for (int commas = 0; commas < 2; ++commas) row.remove_prefix(row.find(',') + 1);
        sides += std::max(to_int(row.substr(0, row.find(','))).value_or(0), 0);
    }
    return sides / 2;
}

}  // namespace

TournamentFolder::TournamentFolder(fs::path path, Json terms)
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
    if (terms_["seed"].is_null()) terms_["seed"] = std::random_device()();
    write_file(path_ / terms_name, terms_.dump(2) + '\n', IfExists::refuse);
}

void TournamentFolder::resume() {
    const fs::path file = path_ / terms_name;
    Json stored;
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
    if (terms_["seed"].is_null()) terms_["seed"] = stored["seed"];
    // The openings are compared first, since the version follows from them.
    Json wanted{{"openings", nullptr}};
    wanted.update(terms_);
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

std::optional<Mistakes> TournamentFolder::load(std::size_t index, Match& match) const {
    const fs::path file = record_path(index);
    if (!fs::exists(file)) return std::nullopt;
    try {
        const Rules rules = match.game().rules();
        const std::optional<Record> record = RecordReader(rules, open_input(file.string())).next();
        if (!record || !continues(*record, match)) {
            throw InputError("this is not the game that belongs here");
        }
        match = {*record, Situation(replay(rules, *record).game), match.move_time,
                 recorded_concession(*record)};
        const std::optional<Verdict> verdict = match.verdict();
        if (record->result != (verdict ? verdict->result() : "*")) {
            throw InputError("the result does not follow from the moves");
        }
        if (!verdict) return std::nullopt;
        const std::optional<int> white = to_int(record->tag(white_mistakes_tag).value_or(""));
        const std::optional<int> black = to_int(record->tag(black_mistakes_tag).value_or(""));
        if (!white || !black) throw InputError("the counts of mistakes are missing");
        return Mistakes{*white, *black};
    } catch (const InputError& error) {
        throw DatabaseError(Fault::damaged, file,
                            fmt::format("{}; mend the file, or run `rm {}` to play that game again",
                                        error.what(), shell_path(file)));
    }
}

std::optional<Mistakes> TournamentFolder::save(std::size_t index, const Match& match,
                                               std::size_t opening_plies,
                                               const Database& database) const {
    Record record = match.record();
    if (opening_plies > 0) record.set_tag(opening_plies_tag, std::to_string(opening_plies));
    std::optional<Mistakes> mistakes;
    if (match.verdict()) {
        mistakes = count_mistakes(database, record);
        record.set_tag(white_mistakes_tag, std::to_string(mistakes->white));
        record.set_tag(black_mistakes_tag, std::to_string(mistakes->black));
    }
    write_file(record_path(index), to_string(match.game().rules().board, record),
               IfExists::replace);
    return mistakes;
}

void TournamentFolder::save_standings(std::span<const std::string> names,
                                      std::span<const FinishedGame> games) const {
    // Without the mark, Excel does not read the names as UTF-8.
    const std::string byte_order_mark = "\uFEFF";
    const fs::path file = path_ / standings_name;
    if (fs::is_regular_file(file)) {
        std::ifstream stream(file, std::ios::binary);
        std::string found(std::istreambuf_iterator<char>(stream), {});
        // Release 1.0.0 wrote no mark, and no totals by colour.
        constexpr std::size_t released_columns = 11;
        if (found.starts_with(byte_order_mark)) found.erase(0, byte_order_mark.size());
        // After a crash, the file lacks the games that were played since the stop before it.
        const std::size_t counted = std::min(games_counted_in(found), games.size());
        const Json own = api::standings_json(names, games.first(counted));
        if (found != standings_csv(own) && found != standings_csv(own, released_columns)) {
            return print_message(
                fmt::format("{}: warning: left as it is, since it was edited or counts other "
                            "games; for a new one, rename or delete it and repeat the command",
                            printable(file.string())));
        }
    }
    const std::string table = standings_csv(api::standings_json(names, games));
    write_file(file, byte_order_mark + table, IfExists::replace);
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
