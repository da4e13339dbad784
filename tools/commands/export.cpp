#include <fmt/format.h>

#include "analysis/data/npy.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "solver/tables/background_writer.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/shared_options.hpp"
#include "tools/terminal/output_file.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/stop_signals.hpp"

namespace moulin::tools {
namespace {

struct Export {
    RuleOptions rule_options;
    Sector sector{};
    std::string file;
    bool force = false;

    void declare(Command& command) {
        command.option("file", "FILE", file, "The .npy file to write, or - for standard output");
        command.require("file");
        command.flag("--force", force, "Replace the file if it exists");
        declare_sector(command, sector);
        rule_options.declare(command);
    }

    [[nodiscard]] Status run() const {
        if (file == "-") {
            if (force) throw InputError("--force has no effect with -; leave out --force");
            const ProgressDisplay display("exporting");
            export_sector(rule_options.open(), sector, binary_output());
            return Status::success;
        }
        refuse_database_file(file, rule_options.folder());
        if (!force) refuse_existing(file, ", or add --force to replace it");
        const Database database = rule_options.open();
        const StopSignals signals;
        OutputFile output(file, force ? IfExists::replace : IfExists::refuse);
        BackgroundWriter writer;
        writer.enable();
        try {
            ProgressDisplay display("bytes written");
            const std::uint64_t rows = export_sector(database, sector, [&](ByteView piece) {
                throw_if_stopped();
                display.add(piece.size());
                writer.submit(sector, [&output, copy = Bytes(piece.begin(), piece.end())] {
                    output.write(copy);
                });
            });
            writer.wait();
            output.commit();
            display.end();
            fmt::print("Wrote {} to {}.\n", counted(rows, "position", "positions"),
                       printable(file));
        } catch (const Stopped&) {
            return Status::data_fault;  // The signal ends the process, once the draft is removed.
        }
        return Status::success;
    }
};

}  // namespace

void add_export(CommandLine& line) {
    line.add<Export>("export", "Write a sector as a NumPy file, each symmetry class once");
}

}  // namespace moulin::tools
