#pragma once

#include "tools/options/command_line.hpp"

/// Each subcommand lives in the file of its name.
namespace moulin::tools {

void add_solve(CommandLine& line);
void add_verify(CommandLine& line);
void add_repack(CommandLine& line);

void add_query(CommandLine& line);
void add_list(CommandLine& line);
void add_stats(CommandLine& line);
void add_compare(CommandLine& line);
void add_sample(CommandLine& line);
void add_export(CommandLine& line);
void add_zugzwangs(CommandLine& line);

void add_openings(CommandLine& line);
void add_puzzles(CommandLine& line);
void add_analyze(CommandLine& line);
void add_variants(CommandLine& line);
void add_play(CommandLine& line);
void add_tournament(CommandLine& line);
void add_uci(CommandLine& line);

void add_perft(CommandLine& line);

void add_serve(CommandLine& line);  // In server/.
void add_site(CommandLine& line);

void add_completion(CommandLine& line);
void add_manual(CommandLine& line);

}  // namespace moulin::tools
