#include <utility>

#include "game/notation.hpp"
#include "records/record_reader.hpp"
#include "tests/fuzz/harness.hpp"

void moulin::fuzz::run(std::string_view input) {
    static const Rules nine = variant_rules("nine");
    static const Rules house = house_rules();
    using Reading = std::pair<const Rules&, Notation>;
    for (const auto& [rules, notation] :
         {Reading(nine, Notation::automatic), Reading(nine, Notation::openspiel),
          Reading(house, Notation::automatic)}) {
        RecordReader reader(rules, bytes_of(input), notation);
        // The plies before a fault must read back too.
        while (const std::optional<ReadGame> game = reader.read()) {
            const Record& record = game->record;
            if (game->fault && record.moves.empty()) continue;
            const std::string text = to_string(rules.board, record);
            const Record again = RecordReader(rules, bytes_of(text)).next().value();
            require(standing_text(rules.board, replay(rules, again).setup()) ==
                    standing_text(rules.board, replay(rules, record).setup()));
            for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
                require(again.moves.at(ply).variations.size() ==
                        record.moves[ply].variations.size());
            }
        }
    }
}
