# What the scripts share: the project's root, its Python, and ways to install what is missing.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

# Debian's Python packages are for its own interpreter, which need not be the first on PATH.
if [[ -f /etc/debian_version ]]; then
    python=${PYTHON:-/usr/bin/python3}
else
    python=${PYTHON:-$(command -v python3 || echo python3)}
fi

fail() {
    echo "$0: $*" >&2
    exit 1
}

# present KIND NAME...: whether any of the names is there. The kinds are those of packages.txt.
present() {
    local kind=$1 name
    shift
    for name; do
        case $kind in
            command) command -v "$name" ;;
            header) "${CXX:-c++}" -E -x c++ - <<<"#if !__has_include(<$name>)"$'\n#error\n#endif' ;;
            module) "$python" -c "import importlib.util as u, sys; sys.exit(not u.find_spec('$name'))" ;;
            python) [[ -f $("$python" -c 'import sysconfig as s; print(s.get_path("include"))')/$name ]] ;;
            package) [[ ! -f /etc/debian_version ]] ||
                [[ $(dpkg-query -W -f '${db:Status-Status}' "$name") == installed ]] ;;
        esac &>/dev/null && return 0
    done
    return 1
}

# need_packages GROUP...: installs what is missing of those groups of packages.txt, or names it.
need_packages() {
    local missing=() group package kind names
    while read -r group package kind names; do
        [[ -n $group && " $* " == *" $group "* && " ${missing[*]-} " != *" $package "* ]] || continue
        # shellcheck disable=SC2086  # There may be several names.
        present "$kind" $names || missing+=("$package")
    done <"$root/scripts/packages.txt"
    ((${#missing[@]} > 0)) || return 0

    command -v apt-get >/dev/null ||
        fail "install these packages (by their names in Debian), then run this again: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    if (($(id -u) != 0)); then
        command -v sudo >/dev/null || fail "run this as root first: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing ${missing[*]}" >&2
    # One source that cannot be reached need not stop us: the installation tells.
    "${apt[@]}" update </dev/null >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 ||
        fail "could not install ${missing[*]}"
}

# Debian 12 has neither ruff nor scikit-build-core. This keeps both in the user's cache, puts ruff
# on PATH, and points MOULIN_BUILD_BACKEND at the folder from which the other can be imported.
need_python_tools() {
    local wanted=("ruff==0.16.*" "scikit-build-core>=0.11") version tools
    version=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')
    tools=${XDG_CACHE_HOME:-$HOME/.cache}/moulin/tools-$version
    export MOULIN_BUILD_BACKEND=$tools/lib/python$version/site-packages
    # Only ruff itself goes on PATH, for a Python may lie beside it.
    PATH=$tools/ruff:$PATH
    [[ $(cat "$tools/installed" 2>/dev/null) != "${wanted[*]}" ]] || return 0

    rm -rf "$tools"
    if command -v micromamba >/dev/null; then
        micromamba create -q -y -p "$tools" -c conda-forge "python=$version" "${wanted[@]}" >&2
    else
        "$python" -m pip install -q --target "$MOULIN_BUILD_BACKEND" "${wanted[@]}" >&2
    fi
    mkdir "$tools/ruff"
    find "$tools" -path '*/bin/ruff' -exec ln -s {} "$tools/ruff/" \;
    echo "${wanted[*]}" >"$tools/installed"
}

need_node_modules() {
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
        (cd "$root" && npm ci --no-audit --no-fund --ignore-scripts >&2)
}

# configure PRESET: the presets share build/, and each only adds to what is there.
configure() {
    # With paths relative to the root, all checkouts and the packaging checks share compiled objects.
    if command -v ccache >/dev/null; then
        export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root}
    fi
    (cd "$root" && cmake --preset "$1" --log-level=WARNING -Wno-dev --no-warn-unused-cli \
        ${CMAKE_CXX_COMPILER_LAUNCHER:+"-DCMAKE_CXX_COMPILER_LAUNCHER=$CMAKE_CXX_COMPILER_LAUNCHER"} \
        -DPython_EXECUTABLE="$python" >/dev/null)
}
