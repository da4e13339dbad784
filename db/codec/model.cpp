#include "db/codec/model.hpp"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include "db/codec/bit_coder.hpp"
#include "db/codec/board_features.hpp"

namespace moulin {
namespace {

// How many values each part of a context has.
constexpr unsigned grade_count = 5;  // The last is for a position that is not known.
constexpr unsigned threat_count = 3 * 4;
constexpr unsigned note_count = threat_count * grade_count;
constexpr unsigned tier_count = 20;  // Likewise.
constexpr unsigned pattern_count = 5 * 5 * 5 * 5 * 5;
constexpr int choice_bits = 5;
constexpr unsigned choice_count = 1 << choice_bits;

/// Some tables of weights, one after another. Each context of each has a weight for each node.
template <std::size_t count>
struct Tables {
    using Places = std::array<unsigned, count>;

    [[nodiscard]] constexpr unsigned end() const { return at(sizes).back(); }
    /// Where the weights of a context of each table begin.
    [[nodiscard]] constexpr Places at(Places contexts) const {
#pragma GCC unroll 16
        for (unsigned table = 0, before = 0; table < count; before += sizes[table++]) {
            contexts[table] = start + (before + contexts[table]) * nodes;
        }
        return contexts;
    }

    unsigned start;
    unsigned nodes;
    Places sizes;  // In contexts.
};

constexpr unsigned pair_count = threat_count * note_count;
constexpr unsigned tier_pairs = 2 * tier_count * tier_count;
constexpr Tables<1> choice_tables{0, choice_count, {2 * choice_count}};
constexpr Tables<1> copy_tables{choice_tables.end(), 1, {4}};
constexpr Tables<6> grade_tables{
    copy_tables.end(),
    3,
    {pair_count, pair_count, pair_count, pair_count, pattern_count, pattern_count}};
constexpr Tables<4> rank_tables{
    grade_tables.end(), 16, {tier_pairs, tier_pairs, tier_pairs, 2 * pair_count}};

constexpr int max_sum = 6 * 128;

/// The chance for each sum of weights from -max_sum on. A unit multiplies the odds by 16/15.
constexpr auto chances = [] {
    std::array<Chance, 2 * max_sum + 1> table{};
    constexpr std::uint64_t one = std::uint64_t{1} << 32;
    std::uint64_t odds = one;
    for (int sum = 0; sum <= max_sum; ++sum, odds = odds * 15 / 16) {
        const std::uint64_t against = std::max<std::uint64_t>(1, (odds << 16) / (odds + one));
        table[max_sum - sum] = static_cast<Chance>(against);
        table[max_sum + sum] = static_cast<Chance>(65536 - against);
    }
    return table;
}();

template <class Weight, std::size_t count>
int sum_of(const Weight* weights, const std::array<unsigned, count>& places) {
    int sum = 0;
#pragma GCC unroll 16
    for (const unsigned place : places) sum += weights[place];
    return sum;
}

/// Writes or reads bits at the odds that the weights give.
template <class BitCoder>
struct Predictor {
    static constexpr bool knows_symbols = !std::is_same_v<BitCoder, BitDecoder>;

    bool code(const auto& places, unsigned node, bool bit) {
        return coder.code(chances[max_sum + sum_of(weights + node, places)], bit);
    }

    const std::int8_t* weights;
    BitCoder coder;
};

int rounded(std::int32_t fine) {
    return (fine + (1 << 15)) >> 16;
}

/// Takes a Predictor's place, and corrects the weights by each bit: logistic regression.
struct Learner {
    static constexpr bool knows_symbols = true;

    [[nodiscard]] bool code(const auto& places, unsigned node, bool bit) const {
        constexpr int limit = 127 << 16;
        const int chance = chances[max_sum + rounded(sum_of(weights + node, places))];
        // A weight with none beside it must make the whole step alone.
        const int step = ((bit ? 65536 : 0) - chance) * (places.size() == 1 ? 8 : 1) >> step_shift;
        for (const unsigned place : places) {
            weights[place + node] = std::clamp(weights[place + node] + step, -limit, limit);
        }
        return bit;
    }

    std::int32_t* weights;
    int step_shift;
};

/// What a coded position contributes to the contexts of later ones.
struct alignas(4) Known {
    std::uint8_t grade = grade_count - 1;
    std::uint8_t note = grade_count - 1;  // Its threats and its grade.
    std::uint8_t tier = tier_count - 1;   // Its symbol, roughly.
};

constexpr std::uint8_t tier_of(unsigned symbol) {
    return static_cast<std::uint8_t>(symbol < 12 ? symbol : std::min(9 + symbol / 4, 18U));
}

/// The part of a row that lies within a block.
struct RowPart {
    KeyBits mover;
    KeyBits opponent;
    Shape shape;
    int first_lane;
};

struct KnownRow {
    std::array<Known, max_row_width + 1> lanes{};  // The last is never known.
    std::array<Symbol, max_row_width> symbols{};
};

unsigned pattern(Known a, Known b, Known c, Known d, Known e) {
    return (((a.grade * 5U + b.grade) * 5 + c.grade) * 5 + d.grade) * 5 + e.grade;
}

/// Codes a number's bits from the highest, each at the node of those before it.
unsigned code_choice(auto& coder, unsigned context, unsigned choice) {
    const auto places = choice_tables.at({context});
    unsigned node = 1;
    for (int bit = choice_bits - 1; bit >= 0; --bit) {
        node = 2 * node + coder.code(places, node, (choice >> bit & 1) != 0);
    }
    return node - choice_count;
}

/// Codes one more than the rank: its length in unary, then its bits.
unsigned code_rank(auto& coder, const Tables<4>::Places& places, unsigned rank, unsigned ranks) {
    const unsigned wanted = rank + 1;
    unsigned length = 0;
    while (2U << length <= ranks &&
           coder.code(places, std::min(length, 6U), wanted >> length > 1)) {
        ++length;
    }
    unsigned number = 1;
    for (unsigned bit = length; bit-- > 0;) {
        unsigned node = 15;
        if (number == 1) node = 6 + std::min(length, 6U);
        if (number > 1 && length == 2) node = 11 + number;
        number = 2 * number + coder.code(places, node, (wanted >> bit & 1) != 0);
    }
    return number - 1;
}

}  // namespace

Model::Model(std::span<const Value> values) {
    const auto at_once = [](Value value) { return value == Value{Outcome::win, 1}; };
    for (const Value value : values) {
        auto grade = std::find_if(grades.begin(), grades.end(), [&](const Grade& known) {
            return known.outcome == value.outcome &&
                   at_once(values[known.symbols.front()]) == at_once(value);
        });
        if (grade == grades.end()) grade = grades.insert(grade, {value.outcome, {}});
        spellings.push_back({static_cast<std::uint8_t>(grade - grades.begin()),
                             static_cast<Symbol>(grade->symbols.size())});
        grade->symbols.push_back(static_cast<Symbol>(spellings.size() - 1));
    }
    weights.resize(grades.size() < values.size() ? rank_tables.end() : grade_tables.end());
}

void Model::adopt(const FineWeights& learnt) {
    std::transform(learnt.begin(), learnt.end(), weights.begin(), rounded);
}

/// The one walk through a block that encoding, decoding and learning share.
class ModelCoder::Walker {
public:
    Walker(const Board& board, const Layout& layout)
        : layout_(layout), board_features_(board, layout) {}

    /// Returns the symbols, `given` or decoded. None if a rank is out of range.
    template <class Coder>
    std::span<const Symbol> walk(Coder& coder, const Model& model, Run run,
                                 std::span<const Symbol> given = {}) {
        symbols_.resize(run.size);
        if (Coder::knows_symbols) std::ranges::copy(given.first(run.size), symbols_.begin());
        copied_ = false;
        int slab = -1;
        Shape shape{};
        for (std::size_t done = 0; done < run.size;) {
            const std::uint64_t next = run.first + done;
            const bool new_slab = next >= run.index.start(slab + 1);
            if (new_slab) slab = run.index.slab_of(next);
            const auto [key, lane] = run.index.stones_at(slab, next - run.index.start(slab));
            if (new_slab || count_bits(lane.mover) != shape.mover) kept_ = 0;
            shape = {count_bits(lane.mover), count_bits(lane.opponent)};

            const RowPart row{key, layout_.classes()[slab].key, shape, layout_.lane_rank(lane)};
            const std::size_t lanes = layout_.lanes(shape).size() - row.first_lane;
            const std::span part(&symbols_[done], std::min(lanes, run.size - done));
            if (!code_row(coder, model, run.index.sector(), row, part)) return {};
            done += part.size();
        }
        return symbols_;
    }

private:
    /// The earlier row that `choice` names as a predictor; a blank row for 0 or one no longer kept.
    [[nodiscard]] const KnownRow& guide(unsigned choice) const {
        return choice == 0 || choice > kept_ ? blank_ : rows_[(kept_ - choice) % choice_count];
    }
    [[nodiscard]] unsigned last_choice() const { return std::min(kept_, choice_count - 1); }

    /// The guide that agrees with most lanes. With `other`, those where that is wrong count thrice.
    [[nodiscard]] unsigned best_guide(const RowPart& row, std::span<const Symbol> part,
                                      const KnownRow* other) const {
        std::array<std::uint16_t, max_row_width> worth;  // NOLINT(*-member-init): filled next.
        for (std::size_t i = 0; i < part.size(); ++i) {
            worth[i] = other != nullptr && other->symbols[row.first_lane + i] != part[i] ? 3 : 1;
        }
        std::pair<unsigned, unsigned> best;
        for (unsigned choice = last_choice(); choice > 0; --choice) {
            if (&guide(choice) == other) continue;
            const Symbol* const theirs = &guide(choice).symbols[row.first_lane];
            std::uint16_t score = 0;
            for (std::size_t i = 0; i < part.size(); ++i) {
                score += (theirs[i] == part[i] ? 1 : 0) * worth[i];
            }
            if (score >= best.first) best = {score, choice};
        }
        return best.second;
    }

    template <class Coder>
    bool code_row(Coder& coder, const Model& model, Sector sector, const RowPart& row,
                  std::span<Symbol> part) {
        const auto symbols_of = [&](unsigned choice) {
            return guide(choice).symbols.begin() + row.first_lane;
        };
        const auto equals = [&](unsigned choice) {
            return Coder::knows_symbols && std::equal(part.begin(), part.end(), symbols_of(choice));
        };
        unsigned first = Coder::knows_symbols && !equals(0) ? best_guide(row, part, nullptr) : 0;
        first = code_choice(coder, last_choice(), first);
        const unsigned context = (first == 0 ? 0 : 2) + (copied_ ? 1 : 0);
        copied_ = coder.code(copy_tables.at({context}), 0, equals(first));
        if (copied_) {
            std::copy_n(symbols_of(first), part.size(), part.begin());
            return true;
        }
        unsigned second = Coder::knows_symbols ? best_guide(row, part, &guide(first)) : 0;
        second = code_choice(coder, choice_count + last_choice(), second);

        KnownRow& own = rows_[kept_ % choice_count];
        if (part.size() < layout_.lanes(row.shape).size()) own = blank_;
        find_threats(sector, row, part.size());
        const bool valid = code_lanes(coder, model, row, part, guide(first), guide(second), own);
        std::copy(part.begin(), part.end(), own.symbols.begin() + row.first_lane);
        ++kept_;
        return valid;
    }

    void find_threats(Sector sector, const RowPart& row, std::size_t count) {
        const auto find_reach = [&](auto& reach, KeyBits key, int stones, int all, int in_hand) {
            for (const Lane lane : layout_.lanes({stones, 0})) {
                reach[lane.mover] = board_features_.reach(split_bits(key, lane.mover),
                                                          in_hand == 0 && all > min_stones);
            }
        };
        find_reach(mover_, row.mover, row.shape.mover, sector.mover, sector.hand_mover);
        if (kept_ == 0) {
            find_reach(opponent_, row.opponent, row.shape.opponent, sector.opponent,
                       sector.hand_opponent);
        }
        const std::span<const Lane> lanes = layout_.lanes(row.shape);
        const KeyBits keys = row.mover | row.opponent;
        for (std::size_t lane = row.first_lane, end = lane + count; lane < end; ++lane) {
            const auto [mover, opponent] = lanes[lane];
            const SplitBits empty = ~split_bits(keys, mover | opponent);
            const SplitBits own = mover_[mover].mills & empty;
            const SplitBits dangers = opponent_[opponent].mills & empty;
            // Two dangers, or one that no stone is next to, cannot be warded off by a slide.
            const unsigned two = (dangers & (dangers - 1)) != 0 ? 2 : 0;
            const unsigned far = (dangers & ~mover_[mover].steps) != 0 ? 1 : 0;
            const unsigned up_to_two = (own != 0 ? 1 : 0) + ((own & (own - 1)) != 0 ? 1 : 0);
            threats_[lane] = 4 * up_to_two + (dangers != 0 ? 1 : 0) + (two != 0 ? 2 : far);
        }
    }

    template <class Coder>
    bool code_lanes(Coder& shared, const Model& model, const RowPart& row, std::span<Symbol> part,
                    const KnownRow& first, const KnownRow& second, KnownRow& own) const {
        Coder coder = std::move(shared);  // A local one stays in registers.
        const std::span<const BoardFeatures::NearLanes> near_lanes =
            board_features_.near_lanes(row.shape);
        const auto last_grade = static_cast<unsigned>(model.grades.size() - 1);
        bool valid = true;
        int lane = row.first_lane;
        for (Symbol& symbol : part) {
            const unsigned threats = threats_[lane];
            const auto [to_a, to_b, to_c, to_d] = near_lanes[lane];
            const Known &f = first.lanes[lane], &s = second.lanes[lane];
            const Known &a = own.lanes[to_a], &b = own.lanes[to_b];
            const Known &c = own.lanes[to_c], &d = own.lanes[to_d];
            const unsigned pair = threats * note_count;
            const auto places =
                grade_tables.at({pair + f.note, pair + s.note, pair + a.note, pair + c.note,
                                 pattern(f, first.lanes[to_a], first.lanes[to_c], a, c),
                                 pattern(s, second.lanes[to_b], second.lanes[to_d], b, d)});
            const auto wanted = Coder::knows_symbols ? model.spellings[symbol] : Model::Spelling{};
            unsigned grade = 0;
            while (grade < last_grade && coder.code(places, grade, wanted.grade > grade)) ++grade;

            const auto& [outcome, members] = model.grades[grade];
            unsigned rank = 0;
            if (members.size() > 1) {
                const unsigned win = outcome == Outcome::win ? 1 : 0;
                const auto tiers = [&](Known x, Known y) {
                    return (win * tier_count + x.tier) * tier_count + y.tier;
                };
                rank = code_rank(coder,
                                 rank_tables.at({tiers(f, a), tiers(s, c), tiers(b, d),
                                                 win * pair_count + pair + f.note}),
                                 wanted.rank, members.size());
                if (rank >= members.size()) {
                    valid = false;
                    break;
                }
            }
            symbol = members[rank];
            own.lanes[lane++] = {static_cast<std::uint8_t>(grade),
                                 static_cast<std::uint8_t>(threats * grade_count + grade),
                                 tier_of(symbol)};
        }
        shared = std::move(coder);
        return valid;
    }

    const Layout& layout_;
    const BoardFeatures board_features_;
    std::vector<Symbol> symbols_;
    const KnownRow blank_;
    std::array<KnownRow, choice_count> rows_;  // A ring: the row in hand, and those before it.
    unsigned kept_ = 0;                        // The rows of this group that were not copies.
    bool copied_ = false;                      // Whether the last row was one.
    std::array<BoardFeatures::Reach, 256> mover_{};  // By the side's stones on the lane points.
    std::array<BoardFeatures::Reach, 256> opponent_{};
    std::array<std::uint8_t, max_row_width> threats_{};
};

ModelCoder::ModelCoder(const Board& board, const Layout& layout)
    : walker_(std::make_shared<Walker>(board, layout)) {}

Bytes ModelCoder::encode(const Model& model, Run run, std::span<const Symbol> symbols) {
    Predictor<BitEncoder> encoder{model.weights.data(), {}};
    walker_->walk(encoder, model, run, symbols);
    return std::move(encoder.coder).finish();
}

std::span<const Symbol> ModelCoder::decode(const Model& model, Run run, ByteView bytes) {
    Predictor<BitDecoder> decoder{model.weights.data(), BitDecoder(bytes)};
    return walker_->walk(decoder, model, run);
}

void ModelCoder::learn(const Model& model, Run run, std::span<const Symbol> symbols, int step_shift,
                       FineWeights& weights) {
    weights.resize(model.weights.size());
    Learner learner{weights.data(), step_shift};
    walker_->walk(learner, model, run, symbols);
}

}  // namespace moulin
