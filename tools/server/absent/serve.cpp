// Stands in for the server in a build with MOULIN_BUILD_SERVER off.

#include "game/error.hpp"
#include "tools/commands/commands.hpp"

namespace moulin::tools {

void add_serve(CommandLine& line) {
    Command& command =
        line.add("serve", "The web explorer, which this build lacks", []() -> Status {
            throw InputError(
                "this build has no server; install libmicrohttpd (Debian: libmicrohttpd-dev) and "
                "build again with -DMOULIN_BUILD_SERVER=ON");
        });
    for (const char* name :
         {"--host", "--port", "--db", "--variant", "--allow-host", "--allow-origin"}) {
        command.read_option(name, "VALUE", "Has no effect in this build", [](const auto&) {});
    }
}

}  // namespace moulin::tools
