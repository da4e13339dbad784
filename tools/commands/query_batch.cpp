#include "tools/commands/query_batch.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <optional>
#include <string>
#include <vector>

#include "api/json/json.hpp"
#include "game/text.hpp"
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
        const bool is_comment = trim_front(line).starts_with('#');
        (is_comment ? remarks_ : items_).emplace_back(line);
        push(is_comment ? Kind::comment : Kind::item);
    }

    void refuse(std::string_view cause) {
        remarks_.emplace_back(cause);
        push(Kind::refusal);
    }

    void flush() {
        const auto known = json_ ? std::vector<std::optional<Evaluation>>(items_.size())
                                 : api::evaluate_together(database_, items_, notation_);
        display_.yield_to_results();
        auto item = items_.begin();
        auto value = known.begin();
        auto remark = remarks_.begin();
        for (const Kind kind : kinds_) {
            if (kind == Kind::item) {
                answer(*item++, *value++);
            } else if (kind == Kind::refusal) {
                print_error(*remark++, Status::wrong_call);
            } else {
                const std::string copy = copy_of_comment(*remark++);
                fmt::print("{}\n", json_ ? api::Json{{"comment", copy}}.dump() : copy);
            }
            display_.add();
        }
        kinds_.clear();
        items_.clear();
        remarks_.clear();
        flush_output();
    }

private:
    enum class Kind : std::uint8_t { item, comment, refusal };

    void push(Kind kind) {
        kinds_.push_back(kind);
        if (kinds_.size() >= chunk_lines) flush();
    }

    void answer(const std::string& item, const std::optional<Evaluation>& known) {
        const auto situation = [&] { return api::read_item(database_.graph(), item, notation_); };
        try {
            if (json_) return fmt::print("{}\n", api::query_json(database_, situation(), *json_));
            const Evaluation found = known ? *known : evaluate(database_, situation());
            fmt::print("{}\t{}\n", to_string(found.outcome), cell(found.distance));
        } catch (const InputError& error) {
            print_error(explain(error), Status::wrong_call);
        } catch (const DatabaseError& error) {
            print_error(explain(error), Status::data_fault);
        }
    }

    void print_error(std::string_view cause, Status status) {
        fmt::print("{}\n", json_ ? api::error_json(cause) : "error\t" + printable(cause));
        if (status_ == Status::success) status_ = status;
    }

    const Database& database_;
    Notation notation_;
    std::optional<api::QueryOptions> json_;
    std::vector<Kind> kinds_;  ///< Of each line that waits.
    std::vector<std::string> items_;
    std::vector<std::string> remarks_;  ///< The comments, and the causes of the refusals.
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
