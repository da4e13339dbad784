#include <fmt/format.h>

#include <filesystem>

#include "analysis/data/npy.hpp"
#include "db/storage/file.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "solver/tables/background_writer.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/sector_option.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/stop_signals.hpp"

namespace moulin::tools {
namespace {

struct Export {
    RuleOptions rule_options;
    SectorOption sector_option;
    std::string file;

    void declare(Command& command) {
        command.option("file", "FILE", file, "The .npy file to write, or - for standard output");
        command.require("file");
        sector_option.declare_one(command);
        rule_options.declare(command);
    }

    [[nodiscard]] Status run() const {
        const Sector sector = sector_option.sectors().at(0);
        if (file == "-") {
            export_sector(rule_options.open(), sector, binary_output());
            return Status::success;
        }
        // The finished file takes the place of the old one, which only a file can bear.
        std::error_code unknown;
        const std::filesystem::file_status old = std::filesystem::status(file, unknown);
        if (!std::filesystem::path(file).has_filename() || (exists(old) && !is_regular_file(old))) {
            throw InputError(
                fmt::format("{} is no file's name; give one such as 3-3.npy, or - for "
                            "standard output",
                            in_quotes(file)));
        }
        const Database database = rule_options.open();
        const StopSignals signals;
        AtomicFile output(file);
        BackgroundWriter writer;
        writer.enable();
        std::uint64_t bytes = 0;
        try {
            const std::uint64_t rows = export_sector(database, sector, [&](ByteView piece) {
                throw_if_stopped();
                writer.submit(sector, [&output, bytes, copy = Bytes(piece.begin(), piece.end())] {
                    output.write(bytes, copy);
                });
                bytes += piece.size();
            });
            writer.wait();
            output.commit();
            fmt::print("Wrote {} to {}.\n",
                       counted(static_cast<std::int64_t>(rows), "position", "positions"),
                       printable(file));
        } catch (const Stopped&) {
            return Status::data_fault;  // The signal ends the process, once the part is removed.
        }
        return Status::success;
    }
};

}  // namespace

void add_export(CommandLine& line) {
    line.add<Export>("export", "Write a sector as a NumPy file, each symmetry class once");
}

}  // namespace moulin::tools
