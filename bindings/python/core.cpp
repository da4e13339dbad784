// moulin._core: the library behind the package's Position, Rules and Database. It makes the small
// types of _values.py itself, and _core.pyi gives its signatures.

#include <pybind11/stl/filesystem.h>

#include <utility>

#include "analysis/symmetries.hpp"
#include "bindings/error_text.hpp"
#include "bindings/plain_position.hpp"
#include "bindings/python/module.hpp"
#include "db/format/manifest.hpp"
#include "db/location.hpp"
#include "game/drawing.hpp"
#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/rules_json.hpp"
#include "game/variants.hpp"
#include "game/words.hpp"
#include "play/players.hpp"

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

/// Calls a class or a function of _values.py.
template <class... Fields>
py::object make(const char* name, const Fields&... fields) {
    // Never released, since Python may have ended by the time that statics do.
    static const py::handle values = py::module_::import("moulin._values").release();
    return values.attr(name)(fields...);
}

/// Rules with the tables that are too slow to build for each position.
struct CheckedRules {
    explicit CheckedRules(std::string_view json) : graph(parse_rules(json)) {}
    CheckedRules(const CheckedRules&) = delete;

    SectorGraph graph;
    const Rules& rules = graph.rules();
    Symmetries symmetries{rules.board};
};

const Board& board_of(const Situation& situation) {
    return situation.game.rules().board;
}

/// What is left to play of a move after the pending one, if there is one.
py::object to_python(const Situation& game, const Move& move, const std::optional<Move>& pending) {
    return make("move_of", to_string(board_of(game), Setup{{}, pending}, move));
}

py::list to_python(const Situation& game, const std::vector<Move>& moves,
                   const std::optional<Move>& pending) {
    py::list list;
    for (const Move& move : moves) list.append(to_python(game, move, pending));
    return list;
}

py::object to_python(Outcome outcome) {
    return make("Outcome", static_cast<int>(outcome));
}

py::object to_python(const std::optional<Spoilt>& spoilt) {
    if (!spoilt) return py::none();
    return make("Spoilt", make("Cause", to_string(spoilt->cause)), to_python(spoilt->outcome),
                spoilt->distance, spoilt->proved);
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

/// `bits` are the two points of the ban, of which the side's stone tells the first; 0 for no ban.
void read_ban(const Rules& rules, Position& position, Color color, std::int64_t bits,
              const char* name) {
    if (bits == 0) return;
    const PointSet both = point_set(bits, name);
    const PointSet from = both & position.side(color).stones;
    if (both.size() != 2 || from.size() != 1) {
        throw InputError(std::string(name) +
                         " must be 0, or the bits of two points: a stone of that side, and the "
                         "point to which it may not go");
    }
    add_ban(rules, position, color, {*from.begin(), *(both - from).begin()}, name);
}

/// `rows` holds seven 64-bit numbers for each position, and `results` gets two of 16 bits. Buffers,
/// unlike NumPy's own API, suit all its versions.
void probe_batch(const Database& database, const py::buffer& rows, const py::buffer& results) {
    constexpr std::size_t fields = 7;
    const py::buffer_info in = rows.request();
    const py::buffer_info out = results.request(true);
    const py::gil_scoped_release release;
    std::vector<Position> positions(in.size / fields);
    const auto* row = static_cast<const std::int64_t*>(in.ptr);
    for (Position& position : positions) {
        position = plain_position(row[0], row[1], row[2], row[3], row[4]);
        read_ban(database.rules(), position, Color::white, row[5], "ban_mover");
        read_ban(database.rules(), position, Color::black, row[6], "ban_opponent");
        row += fields;
    }
    auto* next = static_cast<std::int16_t*>(out.ptr);
    for (const Evaluation& found : evaluate(database, positions)) {
        *next++ = static_cast<std::int16_t>(found.outcome);
        *next++ = static_cast<std::int16_t>(found.distance.value_or(-1));
    }
}

// These take a situation by value: another thread may play on while the lock is released.

py::object probe(const Database& database, Situation asked) {
    const auto [outcome, distance, spoilt] = unlocked([&] { return evaluate(database, asked); });
    return make("Evaluation", to_python(outcome), distance, to_python(spoilt));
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
        py::list reasons;
        for (const Reason reason : rated.reasons) reasons.append(make("Reason", key(reason)));
        const auto& [outcome, distance, spoilt] = rated.evaluation;
        const std::optional<ForcedGain>& forced = rated.forced;
        rows.append(make("RatedMove", to_python(asked, rated.move, asked.pending),
                         to_python(outcome), distance, to_python(spoilt), py::tuple(reasons),
                         rated.traps, py::tuple(to_python(asked, rated.symmetric, asked.pending)),
                         forced ? py::cast(forced->plies) : py::none(),
                         forced ? make("Gain", to_string(forced->gain)) : py::none(),
                         rated.cut_short));
    }
    return rows;
}

py::list line(const Database& database, Situation asked, int max_plies, int max_drawn_plies,
              std::optional<std::uint64_t> seed, int horizon, std::optional<std::uint64_t> blocks) {
    const LineOptions options{max_plies, max_drawn_plies, seed, horizon, blocks};
    py::list moves;
    for (const Move& move : unlocked([&] { return best_line(database, asked, options); })) {
        moves.append(to_python(asked, move, std::exchange(asked.pending, std::nullopt)));
    }
    return moves;
}

py::tuple choose_move(const Database& database, Situation asked, std::string_view level,
                      std::uint64_t seed, int horizon, std::optional<std::uint64_t> blocks) {
    Player player(database, parse_level(level), seed, {.horizon = horizon, .blocks = blocks});
    const Choice choice = unlocked([&] { return player.choose(asked.game, asked.pending); });
    return py::make_tuple(to_python(asked, choice.move, asked.pending), choice.proved.has_value());
}

void bind_rules(py::module_& module) {
    using Self = const CheckedRules&;
    py::class_<CheckedRules>(module, "Rules")
        .def(py::init<std::string_view>())
        .def("json", [](Self self) { return to_json(self.rules); })
        .def("folder", [](Self self) { return database_home() / folder_name(self.rules); })
        .def("canonical", [](Self self, const Situation& of) {
            return to_string(self.rules.board, self.symmetries.canonical(of.game.position()));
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
                 const auto color = winner(ending->outcome, self.game.position().to_move);
                 return make("Ending", make("Cause", to_string(ending->cause)),
                             color ? make("Color", to_string(*color)) : py::none());
             })
        .def("legal_moves",
             [](Self self) { return to_python(self, self.legal_moves(), self.pending); })
        .def("play",
             [](Situation& self, std::string_view text) { self.play(parse_move(self, text)); })
        .def("play_moves", [](Situation& self, std::string_view text) { play_moves(self, text); })
        .def("undo",
             [](Situation& self) {
                 if (!self.pending) self.game.undo();
                 self.pending.reset();
             })
        .def("moves", [](Self self) {
            py::list moves = to_python(self, self.game.moves(), std::nullopt);
            if (self.pending) moves.append(to_python(self, *self.pending, std::nullopt));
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
        .def("choose_move", choose_move)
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
