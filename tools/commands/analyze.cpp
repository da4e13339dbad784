#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/review.hpp"
#include "api/json/analyze_json.hpp"
#include "game/records/record_reader.hpp"
#include "game/text.hpp"
#include "game/variants.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/notation_option.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/review_table.hpp"
#include "tools/terminal/shell.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

/// The fewest options that choose these rules; none if the board is no variant's.
std::optional<std::string> shortest_options_for(Rules rules) {
    std::optional<std::tuple<std::ptrdiff_t, bool, std::string>> shortest;
    for (const Variant& variant : variants()) {
        if (variant.rules.board != rules.board) continue;
        rules.name = variant.rules.name;
        const std::string options = options_for(rules);
        // People know a game by its stones, and its folder is named after the variant.
        const std::tuple ranked(std::ranges::count(options, ' '),
                                variant.rules.stones != rules.stones, options);
        if (!shortest || ranked < *shortest) shortest = ranked;
    }
    return shortest ? std::optional(std::get<std::string>(*shortest)) : std::nullopt;
}

class Analyze {
public:
    void declare(Command& command) {
        command.option("file", "FILE", files_, "Recorded games, or - for standard input");
        command.require("file");
        command.flag("--json", json_, "Print one JSON object a game");
        command.flag("--annotate", annotate_, "Print the records, with values and marks added");
        notation_.declare(command);
        options_.declare(command);
    }

    [[nodiscard]] Status run() {
        if (json_ && annotate_) throw InputError("give --json or --annotate, not both");
        const Database database = options_.open();
        for (const std::string& file : files_) {
            try {
                review_file(database, file);
            } catch (const InputError& error) {
                complain(Status::wrong_call, error.what());
            }
        }
        return status_;
    }

private:
    /// The end of a message, with the call that reviews the file under other rules. None if there
    /// are no such rules, or no options can name them.
    [[nodiscard]] std::optional<std::string> other_review(const std::optional<Rules>& rules,
                                                          const std::string& file) const {
        auto options = rules ? shortest_options_for(*rules) : std::nullopt;
        if (!options) return std::nullopt;
        if (notation_.value() == Notation::openspiel) *options += " --notation openspiel";
        return fmt::format("; review it with `{} analyze{} {}`", program(), *options,
                           file == "-" ? file : shell_path(file));
    }

    /// What to tell the user of a game's fault, with the remedy if it is another call.
    [[nodiscard]] std::string explain_fault(const ReadGame& game, const InputError& fault,
                                            const std::string& file) const {
        const auto remedy = other_review(game.stated_rules, file);
        return remedy ? fault.what() + *remedy : explain(fault);
    }

    void review_file(const Database& database, const std::string& file) {
        const std::string name = file == "-" ? "standard input" : printable(file);
        RecordReader reader(database.rules(), open_input(file), notation_.value());
        bool warned_of_flying = false;
        // Flushed so that each game reaches a pipe at once.
        for (bool more = true; more; flush_output()) {
            std::optional<ReadGame> game = reader.read();
            for (const std::string& warning : reader.warnings()) {
                print_message(fmt::format("{}: warning: {}", name, warning));
            }
            more = game.has_value();
            if (!game) continue;
            if (game->exact_rules && !std::exchange(warned_of_flying, true)) {
                print_message(fmt::format(
                    "{}: warning: game {}: Sanmill lets no side fly with stones in hand, but the "
                    "rules in use do, so some values may differ from those of its game{}",
                    name, reader.game_number(),
                    other_review(game->exact_rules, file).value_or("")));
            }
            const std::string fault =
                game->fault ? name + ": " + explain_fault(*game, *game->fault, file) : "";
            review_game(database, name, reader.game_number(), std::move(game->record), fault);
        }
        if (reader.game_number() == 0) throw reader.no_game().at(name);
    }

    /// `fault` is what is wrong with the record after its last ply; empty if nothing is.
    void review_game(const Database& database, const std::string& name, std::uint64_t game,
                     Record record, const std::string& fault) {
        std::optional<Review> found;
        std::string failure;
        Status status = Status::wrong_call;
        try {
            if (fault.empty() || !record.moves.empty()) found = review(database, record);
        } catch (const Error& error) {
            failure = fmt::format("{}: game {}: {}", name, game, explain(error));
            if (dynamic_cast<const DatabaseError*>(&error) != nullptr) status = Status::data_fault;
        }
        if (found) {
            report(database.rules(), game, std::move(record), *found, fault);
        } else if (json_) {
            fmt::print("{}\n", api::failed_review_json(game, fault.empty() ? failure : fault));
        }
        if (!fault.empty()) complain(Status::wrong_call, fault);
        if (!failure.empty()) complain(status, failure);
    }

    void report(const Rules& rules, std::uint64_t game, Record record, const Review& found,
                const std::string& fault) const {
        if (json_) {
            fmt::print("{}\n", api::review_json(rules, game, record, found, fault));
        } else if (annotate_) {
            if (!fault.empty()) record.add_comment("The record is cut short here, at a fault.");
            fmt::print("{}", to_string(rules.board, annotate(rules, std::move(record), found)));
        } else {
            print_review(rules, game, record, found, fault.empty());
        }
    }

    void complain(Status status, std::string_view message) {
        flush_output();
        print_message(message);
        if (status_ == Status::success) status_ = status;
    }

    RuleOptions options_;
    NotationOption notation_;
    std::vector<std::string> files_;
    bool json_ = false;
    bool annotate_ = false;
    Status status_ = Status::success;
};

}  // namespace

void add_analyze(CommandLine& line) {
    line.add<Analyze>("analyze", "Review recorded games, move by move");
}

}  // namespace moulin::tools
