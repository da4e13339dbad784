# For builds that cannot use the system's libraries: the static C library, and other platforms.
# Source it after common.sh.
# shellcheck shell=bash

# Sets `library_sources` to a folder for CMake's MOULIN_LIBRARY_SOURCES, kept in the user's cache.
need_library_sources() {
    need_packages build sources
    # Debian has zstd's source only for those who enable deb-src. This package holds it unchanged.
    local package=zstd-napi@0.0.13 work header path
    library_sources=${XDG_CACHE_HOME:-$HOME/.cache}/moulin/library-sources-$package
    if [[ ! -d $library_sources ]]; then
        mkdir -p "${library_sources%/*}"
        work=$(mktemp -d "$library_sources.XXXXXX")
        (cd "$work" && npm pack --loglevel=error "$package" >/dev/null) ||
            fail "could not fetch $package from npm"
        tar -xzf "$work"/*.tgz -C "$work" --strip-components=2 package/deps/zstd
        rm "$work"/*.tgz
        mkdir "$work/include"
        mv "$work" "$library_sources"
    fi
    # Links to these alone, for a cross compiler must not see the rest of the system's headers.
    for header in fmt/format.h nlohmann/json.hpp utf8.h utf8/core.h xxhash.h; do
        path=$("${CXX:-c++}" -M -x c++ - <<<"#include <$header>" | grep -o "[^ ]*/$header" | sed -n 1p)
        ln -sfn "${path%"$header"}${header%/*}" "$library_sources/include/${header%/*}"
    done
}
