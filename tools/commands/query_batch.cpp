#include "tools/commands/query_batch.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "api/json/json.hpp"
#include "game/text.hpp"
#include "records/pasted_game.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {
namespace {

/// The lines read per batch: enough for most blocks of a large sector to serve several lookups.
constexpr std::size_t chunk_lines = 1 << 16;
constexpr std::size_t max_line_bytes = 4096;

bool more_input_waits() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, 0) > 0;
}

/// Tabs stay, so that a comment may head the columns.
std::string copy_of_comment(std::string_view line) {
    std::string copy;
    for (std::size_t tab = line.find('\t'); tab != std::string_view::npos; tab = line.find('\t')) {
        copy += printable(line.substr(0, tab)) + '\t';
        line.remove_prefix(tab + 1);
    }
    return copy + printable(line);
}

/// Collects lines, so that the database can be read in the order of its blocks.
class Batch {
public:
    Batch(const Database& database, Notation notation, const std::optional<api::QueryOptions>& json)
        : database_(database), notation_(notation), json_(json) {
        if (::isatty(STDIN_FILENO) != 0) display_.end();  // Someone is typing there.
    }

    [[nodiscard]] Status status() const { return status_; }

    void add(std::string_view line) {
        if (trim_front(line).starts_with('#')) {
            push(Comment{copy_of_comment(line)});
            return;
        }
        try {
            push(request_of(line));
        } catch (const InputError& error) {
            refuse(error.what());
        }
    }

    void refuse(std::string cause) { push(Refusal{std::move(cause)}); }

    void flush() {
        const std::vector<Evaluation> known = evaluate_together();
        auto next = known.begin();
        display_.yield_to_results();
        for (const Request& request : requests_) {
            if (const auto* refusal = std::get_if<Refusal>(&request)) {
                print_error(refusal->cause, Status::wrong_call);
            } else if (const auto* comment = std::get_if<Comment>(&request)) {
                fmt::print("{}\n",
                           json_ ? api::Json{{"comment", comment->text}}.dump() : comment->text);
            } else if (known.empty() || plain_position(request) == nullptr) {
                answer_alone(request);
            } else {
                print(*next++);
            }
            display_.add();
        }
        requests_.clear();
        flush_output();
    }

private:
    struct Refusal {
        std::string cause;
    };
    struct Comment {
        std::string text;
    };
    /// A position with the moves that lead to it. It waits as text, which takes far less memory.
    struct History {
        std::string text;
    };
    using Request = std::variant<Setup, History, Comment, Refusal>;

    [[nodiscard]] Request request_of(std::string_view line) const {
        if (is_game_for_position(line, notation_)) return History{std::string(line)};
        const Setup setup = parse_setup(database_.rules(), line, notation_);
        database_.graph().check(setup.position);
        return setup;
    }

    /// The request's position, or null if it has a history or a pending capture.
    static const Position* plain_position(const Request& request) {
        const Setup* setup = std::get_if<Setup>(&request);
        return setup != nullptr && !setup->pending ? &setup->position : nullptr;
    }

    void push(Request request) {
        requests_.push_back(std::move(request));
        if (requests_.size() >= chunk_lines) flush();
    }

    /// Evaluates the plain positions in one batch. Empty if each must be evaluated alone.
    [[nodiscard]] std::vector<Evaluation> evaluate_together() const {
        if (json_) return {};
        std::vector<Position> positions;
        for (const Request& request : requests_) {
            if (const Position* position = plain_position(request)) positions.push_back(*position);
        }
        try {
            return evaluate(database_, positions);
        } catch (const DatabaseError&) {
            return {};  // Asking again one by one shows which lines it concerns.
        }
    }

    void answer_alone(const Request& request) {
        const auto situation = [&] {
            const History* history = std::get_if<History>(&request);
            return history != nullptr
                       ? api::read_situation(database_.graph(), history->text, "", notation_)
                       : Situation(database_.rules(), std::get<Setup>(request));
        };
        try {
            if (json_) {
                fmt::print("{}\n", api::query_json(database_, situation(), *json_));
            } else if (const Position* position = plain_position(request)) {
                print(evaluate(database_, *position));
            } else {
                print(evaluate(database_, situation()));
            }
        } catch (const InputError& error) {
            print_error(explain(error), Status::wrong_call);
        } catch (const DatabaseError& error) {
            print_error(explain(error), Status::data_fault);
        }
    }

    static void print(const Evaluation& evaluation) {
        fmt::print("{}\t{}\n", to_string(evaluation.outcome), cell(evaluation.distance));
    }

    void print_error(std::string_view cause, Status status) {
        fmt::print("{}\n", json_ ? api::error_json(cause) : "error\t" + printable(cause));
        if (status_ == Status::success) status_ = status;
    }

    const Database& database_;
    Notation notation_;
    std::optional<api::QueryOptions> json_;
    std::vector<Request> requests_;
    Status status_ = Status::success;
    ProgressDisplay display_{"lines answered"};
};

}  // namespace

Status query_batch(const Database& database, Notation notation,
                   const std::optional<api::QueryOptions>& json) {
    LineReader reader(open_input("-"), max_line_bytes);
    Batch batch(database, notation, json);
    // A blank line is answered once another follows it, which keeps answers beside their lines
    // and forgives a file that ends in blank ones.
    std::uint64_t blanks = 0;
    const auto answer_blanks = [&] {
        for (; blanks > 0; --blanks) batch.refuse("the line is blank");
    };
    while (true) {
        // The program at the other end may be waiting for its answers before it writes again.
        if (!reader.ready() && !more_input_waits()) batch.flush();
        try {
            const auto line = reader.next();
            if (!line) break;
            if (trim(*line).empty()) {
                ++blanks;
                continue;
            }
            answer_blanks();
            batch.add(*line);
        } catch (const InputError& error) {
            answer_blanks();
            batch.refuse(error.what());
        }
    }
    batch.flush();
    return batch.status();
}

}  // namespace moulin::tools
