#include <csignal>
#include <cstdlib>

#include "game/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/server/http_server.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

constexpr int max_port = 65535;
constexpr int max_cache_megabytes = 1 << 20;
constexpr int max_timeout = 3600;

/// An orderly end would wait for every answer under way, and the server has nothing to save.
extern "C" void end_serving(int /*signal*/) {
    std::_Exit(static_cast<int>(Status::success));
}

struct Serve {
    RuleOptions options;
    std::string host = "127.0.0.1";
    int port = 8080;
    int cache_megabytes = 256;
    int timeout = 10;
    std::vector<std::string> allowed_hosts;
    std::vector<std::string> allowed_origins;

    void declare(Command& command) {
        command.option("--host", "ADDRESS", host, "Where to listen (default: 127.0.0.1)");
        command.option("--port", "N", port, "The port, or 0 for any free one (default: 8080)");
        command.option("--cache", "MB", cache_megabytes,
                       "Memory for each database's blocks (default: 256)");
        command.option("--timeout", "SECONDS", timeout,
                       "How long a client may take over a request (default: 10)");
        command.option("--allow-host", "NAME", allowed_hosts,
                       "Also answer requests for this host name, as from a proxy");
        command.option("--allow-origin", "ORIGIN", allowed_origins,
                       "Let this site's pages use the API, such as https://example.org");
        options.declare(command);
    }

    [[nodiscard]] Status run() const {
        require_range("--port", port, 0, max_port);
        require_range("--cache", cache_megabytes, 1, max_cache_megabytes);
        require_range("--timeout", timeout, 1, max_timeout);
        if (trim(host).empty()) throw InputError("--host takes an address, not an empty word");
        const Access access(host, allowed_hosts, allowed_origins);

        FolderCatalog catalog(options, static_cast<std::size_t>(cache_megabytes) << 20);
        report(catalog.survey());
        for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, end_serving);
        serve_http(host, port, std::chrono::seconds(timeout), Responder(catalog, access));
    }

    /// A fault in the one database that was asked for is an error; in one of many, a warning.
    void report(const FolderCatalog::Survey& found) const {
        for (const AdvisedError& fault : found.faults) {
            const bool absent = fault.fault() == Fault::no_database;
            if (options.given() && !absent) throw AdvisedError(fault);
            print_message((absent ? "" : "left out ") + printable(explain(fault)));
        }
        for (const api::Offer& offer : found.offers) {
            write_standard_error("Offering " + printable(offer.database.folder().string()) + '\n');
        }
    }
};

}  // namespace

void add_serve(CommandLine& line) {
    line.add<Serve>("serve", "Serve the web explorer and the HTTP API");
}

}  // namespace moulin::tools
