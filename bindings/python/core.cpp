// moulin._core: the library in plain numbers, strings and tuples. The package's Python files build
// the public classes on it, and _core.pyi gives its types.

#include <pybind11/stl/filesystem.h>

#include <array>
#include <cstring>

#include "analysis/symmetries.hpp"
#include "bindings/error_text.hpp"
#include "bindings/plain_position.hpp"
#include "bindings/python/module.hpp"
#include "db/format/manifest.hpp"
#include "db/location.hpp"
#include "game/drawing.hpp"
#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/picture.hpp"
#include "game/rules_json.hpp"
#include "game/variants.hpp"
#include "game/words.hpp"

namespace moulin::bindings {
namespace {

const char* error_class(Fault fault) {
    switch (fault) {
        case Fault::no_database: return "NoDatabaseError";
        case Fault::not_solved: return "NotSolvedError";
        case Fault::damaged: return "DamagedError";
        case Fault::wrong_rules: return "WrongRulesError";
        case Fault::newer_format: return "NewerFormatError";
        case Fault::no_distances: return "NoDistancesError";
        default: return "DatabaseError";
    }
}

void set_error(const char* name, const std::string& message) {
    // A message may quote a path, which need not be UTF-8.
    const py::object text = py::bytes(message).attr("decode")("utf-8", "replace");
    PyErr_SetObject(py::module_::import("moulin._errors").attr(name).ptr(), text.ptr());
}

void translate(std::exception_ptr thrown) {
    try {
        if (thrown) std::rethrow_exception(std::move(thrown));
    } catch (const DatabaseError& error) {
        set_error(error_class(error.fault()), error_text(error));
    } catch (const InputError& error) {
        set_error("InputError", error.what());
    }
}

/// Rules with their graph, which is too slow to build for each position that it checks.
struct CheckedRules {
    explicit CheckedRules(Rules from) : rules(std::move(from)), graph(rules) {}
    Rules rules;
    SectorGraph graph;
};

const Board& board_of(const Situation& situation) {
    return situation.game.rules().board;
}

py::object name_or_none(const Board& board, std::optional<Point> point) {
    return point ? py::cast(board.name(*point)) : py::none();
}

/// The names of the points `from` and `to`, with None for a placement, then those of the victims.
py::tuple to_tuple(const Board& board, const Move& move) {
    py::list names;
    names.append(name_or_none(board, move.from));
    names.append(board.name(move.to));
    move.for_each_victim([&](Point victim) { names.append(board.name(victim)); });
    return {names};
}

/// Just the captures that are owed, if those are all that is left to play.
py::tuple left_to_play(const Situation& situation, const Move& move) {
    if (!situation.pending) return to_tuple(board_of(situation), move);
    py::list names(py::make_tuple(py::none(), py::none()));
    const PointSet taken = situation.pending->victims();
    move.for_each_victim([&](Point victim) {
        if (!taken.contains(victim)) names.append(board_of(situation).name(victim));
    });
    return {names};
}

/// A text that reads back as the same situation, also if a capture is pending.
std::string text_of(const Situation& situation) {
    const Board& board = board_of(situation);
    return has_fen(board) ? to_string(board, situation.setup())
                          : standing_text(board, situation.setup());
}

/// The arguments of `probe_batch`.
py::tuple numbers_of(const Situation& situation) {
    const Position shown = situation.setup().standing();
    const auto ban_on = [&](Color color) {
        const std::optional<Ban> ban = ban_in_force(board_of(situation), shown, color);
        return ban ? PointSet(ban->from).with(ban->to).bits() : 0;
    };
    return py::make_tuple(shown.mover.stones.bits(), shown.opponent.stones.bits(),
                          shown.mover.in_hand, shown.opponent.in_hand, shown.quiet_plies,
                          ban_on(shown.to_move), ban_on(other(shown.to_move)));
}

py::tuple to_tuple(const Evaluation& evaluation) {
    py::object spoilt = py::none();
    if (const auto& by = evaluation.spoilt) {
        spoilt = py::make_tuple(to_string(by->cause), static_cast<int>(by->outcome), by->distance,
                                by->proved);
    }
    return py::make_tuple(static_cast<int>(evaluation.outcome), evaluation.distance, spoilt);
}

/// A one-dimensional array of any stride. Buffers, unlike NumPy's own API, suit all its versions.
template <class T>
class Column {
public:
    Column(const py::buffer& array, py::ssize_t size, bool writable = false)
        : buffer_(array.request(writable)) {
        if (buffer_.ndim != 1 || buffer_.size != size || buffer_.itemsize != sizeof(T)) {
            throw InputError("an array has the wrong shape or type");
        }
    }

    [[nodiscard]] T get(py::ssize_t index) const {
        T value{};
        std::memcpy(&value, at(index), sizeof value);
        return value;
    }
    void set(py::ssize_t index, T value) const { std::memcpy(at(index), &value, sizeof value); }

private:
    [[nodiscard]] char* at(py::ssize_t index) const {
        return static_cast<char*>(buffer_.ptr) + index * buffer_.strides[0];
    }

    py::buffer_info buffer_;
};

/// `bits` are the two points of the ban, of which the side's stone tells the first; 0 for no ban.
void read_ban(const Rules& rules, Position& position, Color color, std::int64_t bits,
              const char* name) {
    if (bits == 0) return;
    const PointSet both(static_cast<std::uint32_t>(in_range(bits, (1 << max_points) - 1, name)));
    const PointSet from = both & position.side(color).stones;
    if (both.size() != 2 || from.size() != 1) {
        throw InputError(std::string(name) +
                         " must be 0, or the bits of two points: a stone of that side, and the "
                         "point to which it may not go");
    }
    add_ban(rules, position, color, {*from.begin(), *(both - from).begin()}, name);
}

void probe_batch(const Database& database, const std::array<py::buffer, 7>& fields,
                 const py::buffer& outcome_array, const py::buffer& distance_array) {
    const auto size = static_cast<py::ssize_t>(py::len(outcome_array));
    std::vector<Column<std::int64_t>> in;
    in.reserve(fields.size());
    for (const py::buffer& field : fields) in.emplace_back(field, size);
    const Column<std::int8_t> outcomes(outcome_array, size, true);
    const Column<std::int16_t> distances(distance_array, size, true);

    const py::gil_scoped_release release;
    std::vector<Position> positions;
    positions.reserve(size);
    for (py::ssize_t i = 0; i < size; ++i) {
        positions.push_back(
            PlainPosition{in[0].get(i), in[1].get(i), in[2].get(i), in[3].get(i), in[4].get(i)}
                .position());
        read_ban(database.rules(), positions.back(), Color::white, in[5].get(i), "ban_mover");
        read_ban(database.rules(), positions.back(), Color::black, in[6].get(i), "ban_opponent");
    }
    const std::vector<Evaluation> found = evaluate(database, positions);
    for (py::ssize_t i = 0; i < size; ++i) {
        outcomes.set(i, static_cast<std::int8_t>(found[i].outcome));
        distances.set(i, static_cast<std::int16_t>(found[i].distance.value_or(-1)));
    }
}

// These three take a situation by value: another thread may play on while the lock is released.

py::tuple probe(const Database& database, Situation asked) {
    return to_tuple(unlocked([&] { return evaluate(database, asked); }));
}

py::list rated_moves(const Database& database, Situation asked, bool traps,
                     std::optional<std::uint64_t> seed, int horizon,
                     std::optional<std::uint64_t> blocks, bool merge) {
    const auto moves = unlocked([&] {
        const std::vector<RatedMove> all =
            rate_moves(database, asked, {traps, seed, horizon, blocks});
        return merge ? merge_symmetric(board_of(asked), asked.game.position(), all)
                     : std::vector<MergedMove>(all.begin(), all.end());
    });
    py::list rows;
    for (const MergedMove& rated : moves) {
        py::list symmetric;
        for (const Move& move : rated.symmetric) symmetric.append(left_to_play(asked, move));
        py::list reasons;
        for (const Reason reason : rated.reasons) reasons.append(key(reason));
        py::object forced = py::none();
        if (rated.forced)
            forced = py::make_tuple(rated.forced->plies, to_string(rated.forced->gain));
        rows.append(py::make_tuple(left_to_play(asked, rated.move), to_tuple(rated.evaluation),
                                   reasons, rated.traps, symmetric, forced, rated.cut_short));
    }
    return rows;
}

py::list line(const Database& database, Situation asked, int max_plies, int max_drawn_plies,
              std::optional<std::uint64_t> seed, int horizon, std::optional<std::uint64_t> blocks) {
    const LineOptions options{max_plies, max_drawn_plies, seed, horizon, blocks};
    py::list moves;
    for (const Move& move : unlocked([&] { return best_line(database, asked, options); })) {
        moves.append(left_to_play(asked, move));
        asked.pending.reset();
    }
    return moves;
}

void bind_rules(py::module_& module) {
    using Self = const CheckedRules&;
    py::class_<CheckedRules>(module, "Rules")
        .def(py::init([](std::string_view json) { return CheckedRules(parse_rules(json)); }))
        .def("json", [](Self self) { return to_json(self.rules); })
        .def("equals", [](Self self, Self other) { return self.rules == other.rules; })
        .def("folder", [](Self self) { return database_home() / folder_name(self.rules); })
        .def("points",
             [](Self self) {
                 const Board& board = self.rules.board;
                 py::list points;
                 for (const Point point : board.points()) {
                     const auto [file, rank] = board.coordinates(point);
                     points.append(py::make_tuple(board.name(point), file, rank));
                 }
                 return points;
             })
        .def("lines", [](Self self) {
            py::list lines;
            for (const Line& joined : self.rules.board.lines()) {
                py::list numbers;
                for (const Point point : joined) numbers.append(number(point));
                lines.append(numbers);
            }
            return lines;
        });
    module.def("variant_json", [](std::string_view name) { return to_json(variant_rules(name)); });
}

void bind_situation(py::module_& module) {
    using Self = const Situation&;
    py::class_<Situation>(module, "Situation")
        .def(py::init([](const CheckedRules& game, const std::optional<std::string>& text) {
            const Setup start = text ? parse_setup(game.rules, *text)
                                     : Setup{start_position(game.rules), std::nullopt};
            game.graph.check(start.position);
            return Situation(game.rules, start);
        }))
        .def("copy", [](Self self) { return self; })
        .def("text", text_of)
        .def("fen",
             [](Self self, int move_number, int fields) {
                 return to_fen(board_of(self), self.setup(), move_number, fields);
             })
        .def("drawing", [](Self self) { return draw(board_of(self), self.setup().standing()); })
        .def("svg",
             [](Self self, int size, const std::optional<std::string>& marked) {
                 return draw_svg(self, {size, board_of(self).find(marked.value_or(""))});
             })
        .def("turn", [](Self self) { return to_string(self.game.position().to_move); })
        .def("numbers", numbers_of)
        .def("move_limit",
             [](Self self) { return move_limit_in(self.game.rules(), self.game.position()); })
        .def("owed", [](Self self) { return self.setup().owed; })
        .def("capturable",
             [](Self self) { return capturable(self.game.rules(), self.setup()).bits(); })
        .def("ending",
             [](Self self) -> py::object {
                 const auto ending = self.game.ending();
                 if (!ending) return py::none();
                 return py::make_tuple(to_string(ending->cause), static_cast<int>(ending->outcome));
             })
        .def("legal_moves",
             [](Self self) {
                 py::list moves;
                 for (const Move& move : self.legal_moves()) moves.append(left_to_play(self, move));
                 return moves;
             })
        .def("play",
             [](Situation& self, std::string_view text) { self.play(parse_move(self, text)); })
        .def("play_moves", [](Situation& self, std::string_view text) { play_moves(self, text); })
        .def("undo",
             [](Situation& self) {
                 if (!self.pending) self.game.undo();
                 self.pending.reset();
             })
        .def("moves", [](Self self) {
            py::list moves;
            for (const Move& move : self.game.moves()) moves.append(to_tuple(board_of(self), move));
            if (self.pending) moves.append(to_tuple(board_of(self), *self.pending));
            return moves;
        });
}

void bind_database(py::module_& module) {
    using Self = const Database&;
    py::class_<Database>(module, "Database")
        .def(py::init<const std::filesystem::path&, std::size_t>())
        .def("rules_json", [](Self self) { return to_json(self.rules()); })
        .def("require_rules",
             [](Self self, const CheckedRules& wanted) {
                 require_rules(self.folder(), self.rules(), wanted.rules);
             })
        .def("has_distances", &Database::has_distances)
        .def("probe", probe)
        .def("rate_moves", rated_moves)
        .def("best_line", line)
        .def("probe_batch", probe_batch);
}

}  // namespace
}  // namespace moulin::bindings

PYBIND11_MODULE(_core, module) {
    using namespace moulin::bindings;
    py::register_local_exception_translator(translate);
    module.attr("VERSION") = MOULIN_VERSION;
    module.attr("DEFAULT_CACHE_BYTES") = moulin::Database::default_cache_bytes;
    module.attr("DEFAULT_HORIZON") = moulin::default_horizon;
    bind_rules(module);
    bind_situation(module);
    bind_database(module);
    bind_study(module);
}
