#include "tools/commands/commands.hpp"

int main(int count, char** arguments) {
    using namespace moulin::tools;
    CommandLine line;
    line.add_group("Build and check a database", {{add_solve, "--variant six"},
                                                  {add_verify, "--variant six"},
                                                  {add_repack, "--smallest"},
                                                  {add_list, "--json"},
                                                  {add_variants, "twelve"}});
    line.add_group("Find perfect moves", {{add_query, R"(--moves "d6 f4")"},
                                          {add_serve, "--port 8080"},
                                          {add_site, "my-site --variant six"}});
    line.add_group("Play", {{add_play, "--white person --black medium"},
                            {add_tournament, "easy hard perfect --rounds 4"},
                            {add_uci, "--level perfect"}});
    line.add_group("Study games", {{add_analyze, "games.pgn --summary"},
                                   {add_puzzles, "--plies 5 --count 10"},
                                   {add_openings, "--plies 3 --sound"}});
    line.add_group("Do research", {{add_stats, "--sector 4-3 --histogram"},
                                   {add_compare, "nine-100 nine-none"},
                                   {add_zugzwangs, "--sector 4-4 --list 5"},
                                   {add_sample, "--count 1000 --seed 1"},
                                   {add_export, "4-3.npy --sector 4-3"},
                                   {add_perft, "4"}});
    line.add_group("Set up your shell", {{add_completion, "bash"}, {add_manual, "| man -l -"}});
    return static_cast<int>(line.run(count, arguments));
}
