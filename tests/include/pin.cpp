// Pins the public C++ API: this file stops compiling when a change would break users' programs.
// Make such a change only where users gain, with the upgrade step in CHANGELOG.md.

#include <concepts>
#include <moulin/moulin.hpp>

namespace {

using namespace moulin;
namespace fs = std::filesystem;
using std::optional;
using std::string;
using std::string_view;
using std::vector;

/// Compiles only if the argument has that type, be it a value or a reference.
template <class Expected, class Found>
requires std::same_as<Expected, Found>
constexpr void is(const Found& /*value*/) {}

template <class Enum, class... Rest>
constexpr bool numbered_from(int first, Enum value, Rest... rest) {
    return static_cast<int>(value) == first && ((static_cast<int>(rest) == ++first) && ...);
}

static_assert(numbered_from(-1, Outcome::loss, Outcome::draw, Outcome::win));
static_assert(numbered_from(0, Color::white, Color::black));
static_assert(numbered_from(0, Metric::capture, Metric::end));
static_assert(numbered_from(0, FullBoard::loss, FullBoard::draw));
static_assert(numbered_from(0, MillCapture::last_resort, MillCapture::never, MillCapture::always));
static_assert(numbered_from(0, Cause::two_stones, Cause::mill, Cause::blocked, Cause::full_board,
                            Cause::move_limit, Cause::repetition));
static_assert(numbered_from(0, Reason::closes_mill, Reason::blocks_mill, Reason::opens_mill,
                            Reason::threatens_mill, Reason::double_mill, Reason::double_threat,
                            Reason::shuts_in, Reason::only_move));
static_assert(numbered_from(1, Fault::no_database, Fault::not_solved, Fault::damaged,
                            Fault::wrong_rules, Fault::newer_format, Fault::no_distances, Fault::io,
                            Fault::busy));

static_assert(std::derived_from<Error, std::runtime_error>);
static_assert(std::derived_from<InputError, Error> && std::derived_from<DatabaseError, Error>);
static_assert(std::copyable<Database> && std::copyable<Game> && std::regular<Position>);

[[maybe_unused]] void rules_and_boards(const Rules& rules, Point point) {
    is<Rules>(variant_rules(string_view()));
    is<Rules>(parse_rules(string_view()));
    is<string>(to_json(rules));
    is<string>(rules.name);
    is<int>(rules.stones.white);
    is<bool>(rules.flying);
    is<bool>(rules.slide_while_placing);
    is<bool>(rules.first_mill_wins);
    is<MillCapture>(rules.mill_capture);
    is<FullBoard>(rules.full_board);
    is<optional<int>>(rules.move_limit);
    is<Metric>(rules.metric);
    is<int>(rules.board.size());
    is<string>(rules.board.name(point));
    is<optional<Point>>(rules.board.find(string_view()));
    is<PointSet>(rules.board.neighbours(point));
    is<std::uint32_t>(PointSet(std::uint32_t{}).with(point).bits());
    is<int>(number(point));
}

[[maybe_unused]] void positions(const Rules& rules, Point point) {
    const Position position{.mover = {.stones = PointSet(), .in_hand = 0},
                            .opponent = {},
                            .to_move = Color::white,
                            .quiet_plies = 0};
    const Move move{.from = std::nullopt, .to = point};
    is<Position>(start_position(rules));
    is<Position>(after(position, move));
    is<vector<Move>>(legal_moves(rules, position));
    is<Position>(parse_position(rules, string_view()));
    is<Setup>(parse_setup(rules, string_view()));
    is<string>(to_string(rules.board, position));
    is<string>(to_string(rules.board, move));
    is<string>(to_fen(rules.board, position));
    is<string>(draw(rules.board, position));
    is<Sector>(sector_of(position));
}

[[maybe_unused]] void games(const Rules& rules, const Position& position, const Setup& setup) {
    Game game(rules, position);
    game = Game(rules);
    game.play(parse_move(game, string_view()));
    game.undo();
    play_moves(game, string_view());
    is<Rules>(game.rules());
    is<Position>(game.position());
    is<vector<Move>>(game.moves());
    is<vector<Move>>(game.legal_moves());
    is<Cause>(game.ending()->cause);
    is<Outcome>(game.ending()->outcome);

    Situation situation(rules, setup);
    play_moves(situation, string_view());
    is<Game>(situation.game);
    is<optional<Move>>(situation.pending);
}

[[maybe_unused]] void databases(const Rules& rules, const DatabaseError& error) {
    const Database database(database_home() / folder_name(rules), Database::default_cache_bytes);
    is<Rules>(Database(fs::path()).rules());
    is<fs::path>(database.folder());
    is<bool>(database.has_distances());
    is<bool>(database.is_solved(Sector{3, 3, 0, 0}));
    is<Fault>(error.fault());
}

template <class Asked>
void lookups(const Database& database, const Asked& asked) {
    const RatingOptions rating{.traps = true, .seed = 1};
    const LineOptions line{.max_plies = 1, .max_drawn_plies = 1, .seed = 1};
    is<Evaluation>(evaluate(database, asked));
    is<vector<RatedMove>>(rate_moves(database, asked));
    is<vector<RatedMove>>(rate_moves(database, asked, rating));
    is<vector<Move>>(best_line(database, asked));
    is<vector<Move>>(best_line(database, asked, line));
}

[[maybe_unused]] void answers(const Database& database, const Situation& situation,
                              const RatedMove& rated) {
    lookups(database, situation);
    lookups(database, situation.game);
    lookups(database, situation.game.position());
    is<vector<Evaluation>>(evaluate(database, vector<Position>()));
    is<Position>(Symmetries(database.rules().board).canonical(Position()));
    is<Move>(rated.move);
    is<Outcome>(rated.evaluation.outcome);
    is<optional<int>>(rated.evaluation.distance);
    is<Cause>(rated.evaluation.spoilt->cause);
    is<Outcome>(rated.evaluation.spoilt->outcome);
    is<optional<int>>(rated.evaluation.spoilt->distance);
    is<vector<Reason>>(rated.reasons);
    is<optional<double>>(rated.traps);
    is<string_view>(to_string(rated.evaluation.outcome));
    is<string_view>(key(Reason::only_move));
    is<string_view>(describe(Reason::only_move));
}

static_assert(numbered_from(0, Gain::stone, Gain::game, Gain::stone_or_game));

[[maybe_unused]] void forced_gains(const RatedMove& rated) {
    is<RatingOptions>(RatingOptions{.traps = false, .horizon = default_horizon, .blocks = 1});
    is<LineOptions>(LineOptions{.horizon = max_horizon, .blocks = 1, .to_gain = true});
    is<int>(rated.forced->plies);
    is<Gain>(rated.forced->gain);
    is<bool>(rated.cut_short);
    is<bool>(rated.evaluation.spoilt->proved);
    is<string>(describe(*rated.forced, Outcome::win));
}

static_assert(numbered_from(0, Captures::one, Captures::each_mill));
static_assert(numbered_from(0, Shuttle::allowed, Shuttle::banned));

[[maybe_unused]] void house_rules(const Rules& rules, const Position& position) {
    is<int>(rules.stones.black);
    is<Captures>(rules.captures);
    is<Shuttle>(rules.shuttle);
    is<optional<int>>(rules.endgame_limit);
    is<int>(rules.fly_at);
    is<bool>(rules.fly_while_placing);
    is<int>(stones_of(rules, Color::black));
    is<int>(handicap(rules));
    is<Position>(start_position(rules, Color::black));
    is<optional<int>>(move_limit_in(rules, position));
}

[[maybe_unused]] void bans(const Rules& rules, const Position& position, const Move& move) {
    is<Ban>(Ban{.from = move.to, .to = move.to});
    is<optional<Ban>>(position.mover_ban);
    is<optional<Ban>>(position.opponent_ban);
    is<optional<Ban>>(position.ban(Color::white));
    is<optional<Ban>>(ban_in_force(rules.board, position, Color::white));
    is<bool>(move.bans_return);
    is<bool>(brings_ban(rules, position, move));
    is<PointSet>(mill_threats(rules, position.mover, position.opponent.stones));
    is<PointSet>(mill_threats(rules, position, Color::white));
}

[[maybe_unused]] void several_victims(const Situation& situation, const Move& move) {
    is<PointSet>(move.victims());
    is<Move>(move.taking(move.to));
    move.for_each_victim([](Point /*victim*/) {});
    for (const auto victim : move.captures) is<Point>(victim);
    is<int>(situation.setup().owed);
    is<PointSet>(capturable(situation.game.rules(), situation.game.position(), move));
    is<int>(captures_owed(situation.game.rules(), situation.game.position(), move));
    is<string>(standing_text(situation.game.rules().board, situation.setup()));
}

}  // namespace
