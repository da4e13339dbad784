#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/review.hpp"
#include "api/json/analyze_json.hpp"
#include "api/json/summary_json.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/shared_options.hpp"
#include "tools/study/game_files.hpp"
#include "tools/study/review_table.hpp"
#include "tools/study/summary_table.hpp"

namespace moulin::tools {
namespace {

class Analyze {
public:
    void declare(Command& command) {
        command.option("file", "FILE", files_,
                       "Recorded games, a folder of them, or - for standard input");
        command.require("file");
        command.flag("--json", json_, "Print one JSON object a game, or one for the summary");
        command.flag("--annotate", annotate_, "Print the records, with values and marks added");
        command.flag("--summary", summary_,
                     "Add up each player's mistakes, and show where most were made");
        command.option("--top", "N", top_, "How many positions the summary shows (default: 10)");
        command.flag("--tsv", tsv_, "Print the summary's players as tab-separated values");
        declare_search_options(command, rating_);
        declare_notation(command, notation_);
        options_.declare(command);
        command.refuse_with("--summary", {"--horizon", "--blocks"});
        command.refuse_without("--summary", {"--tsv", "--top"});
        command.refuse_with("--tsv", {"--top"});
    }

    [[nodiscard]] Status run() const {
        refuse_together({{"--json", json_}, {"--annotate", annotate_}, {"--tsv", tsv_}});
        refuse_together({{"--summary", summary_}, {"--annotate", annotate_}});
        if (summary_) return summarize();
        GameFiles files(options_, notation_, "analyze");
        GameFiles::Visitor visitor{[&](const Database& database, FiledGame& game) {
            report(database, game, files.display());
        }};
        if (json_) {
            visitor.fail = [&](const FiledGame& game, const std::string& cause) {
                files.display().write(api::failed_review_json(game.file, game.number, cause) +
                                      '\n');
            };
        }
        return files.read(files_, visitor);
    }

private:
    void report(const Database& database, FiledGame& game, ProgressDisplay& display) const {
        const Rules& rules = database.rules();
        auto& [file, number, record, fault] = game;
        const Review found = review(database, record, rating_);
        display.yield_to_results();
        if (json_) {
            fmt::print("{}\n", api::review_json(rules, file, number, record, found, fault));
        } else if (annotate_) {
            if (!fault.empty()) record.add_comment("The record is cut short here, at a fault.");
            fmt::print("{}", to_string(rules.board, annotate(rules, std::move(record), found)));
        } else {
            print_review(rules, game, found);
        }
    }

    [[nodiscard]] Status summarize() const {
        GameFiles files(options_, notation_, "analyze --summary", "", many_games_cache_bytes);
        std::optional<Summary> summary;
        GameFiles::Visitor visitor{[&](const Database& /*database*/, const FiledGame& game) {
            summary->add(game.record, game.file, game.number);
        }};
        visitor.begin = [&](const Database& database) { summary.emplace(database); };
        const Status status = files.read(files_, visitor);
        if (!summary || summary->games() == 0) return status;
        const std::uint64_t positions = top_.value_or(Summary::usual_pitfalls);
        if (json_) {
            fmt::print("{}\n", api::to_line(api::summary_json(*summary, positions)));
        } else if (tsv_) {
            print_summary_tsv(*summary);
        } else {
            print_summary(*summary, positions);
        }
        return status;
    }

    RuleOptions options_;
    RatingOptions rating_;
    Notation notation_ = Notation::automatic;
    std::vector<std::string> files_;
    std::optional<std::uint64_t> top_;
    bool json_ = false;
    bool annotate_ = false;
    bool summary_ = false;
    bool tsv_ = false;
};

}  // namespace

void add_analyze(CommandLine& line) {
    line.add<Analyze>("analyze", "Review recorded games move by move, or sum them up");
}

}  // namespace moulin::tools
