#include "tools/commands/commands.hpp"

int main(int count, char** arguments) {
    using namespace moulin::tools;
    CommandLine line;
    add_solve(line);
    add_verify(line);
    add_repack(line);
    add_query(line);
    add_list(line);
    add_stats(line);
    add_compare(line);
    add_sample(line);
    add_export(line);
    add_zugzwangs(line);
    add_openings(line);
    add_puzzles(line);
    add_analyze(line);
    add_variants(line);
    add_play(line);
    add_tournament(line);
    add_uci(line);
    add_serve(line);
    add_site(line);
    add_perft(line);
    add_completion(line);
    add_manual(line);
    return static_cast<int>(line.run(count, arguments));
}
