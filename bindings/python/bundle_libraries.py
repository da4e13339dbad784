"""Copies the shared libraries that the command and the module need into a wheel, with licences.

auditwheel does not serve here: it would start the command through Python. The licences
come from Debian's packages, so a library that no such package owns is left out.
"""

import argparse
import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

# The C library and the C++ runtime, which manylinux wheels take from the system too.
SYSTEM = re.compile(r"(lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so|ld-linux|ld64)")
HEADER_PACKAGES = ["libcli11-dev", "libutfcpp-dev", "nlohmann-json3-dev", "pybind11-dev"]


def run(*command: str | Path) -> str:
    env = os.environ | {"LC_ALL": "C"}
    return subprocess.check_output(command, env=env, text=True)


def warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)


def needed_libraries(binary: Path) -> dict[str, Path]:
    found = re.findall(r"^\s*(\S+) => (/.*) \(0x", run("ldd", binary), re.MULTILINE)
    return {name: Path(path).resolve() for name, path in found if not SYSTEM.match(name)}


def owning_package(library: Path) -> str | None:
    # By name, since a package may list as /lib/... what lies in /usr/lib/...
    command = ["dpkg-query", "--search", f"*/{library.name}"]
    listed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    for package, path in re.findall(r"^(\S+): (/.*)$", listed, re.MULTILINE):
        if Path(path).resolve() == library:
            return str(package)
    return None


def copy_libraries(binary: Path, folder: Path) -> dict[Path, str]:
    """Returns the copies, each with the package that it came from."""
    copies = {}
    for name, library in needed_libraries(binary).items():
        package = owning_package(library)
        if package is None:
            warn(f"the wheel does not carry {library}, which is from no Debian package")
            continue
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(library, folder / name)
        copies[folder / name] = package
    return copies


def rename_libraries(module: Path, copies: list[Path]) -> None:
    """A process loads one library of a name, and other modules must not be given ours."""
    if not shutil.which("patchelf"):
        warn("without patchelf, the module's libraries keep the names of the system's")
        return
    names = {copy.name: copy.name.replace(".so", "-moulin.so", 1) for copy in copies}
    for old, new in names.items():
        for binary in [module, *copies]:
            run("patchelf", "--replace-needed", old, new, binary)
    for copy in copies:
        run("patchelf", "--set-soname", names[copy.name], copy)
        copy.rename(copy.with_name(names[copy.name]))


def write_licences(copies: dict[Path, str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    sources = {
        f"{copy.name}: "
        + run("dpkg-query", "--show", "-f", "${source:Package} ${source:Version}\n", package)
        for copy, package in copies.items()
    }
    (folder / "SOURCES").write_text(
        "Each library is the system's own build of this source package, which `apt-get source`\n"
        "fetches. Any of them may be replaced.\n\n" + "".join(sorted(sources))
    )
    names = {package.partition(":")[0] for package in copies.values()}
    names.update(name for name in HEADER_PACKAGES if Path("/usr/share/doc", name).exists())
    for name in names:
        text = Path("/usr/share/doc", name, "copyright").read_bytes()
        (folder / name).write_bytes(text)
        for common in Path("/usr/share/common-licenses").iterdir():
            if os.fsencode(common) in text:
                shutil.copyfile(common, folder / common.name)
    for installed in importlib.metadata.distributions(name="pybind11"):
        for file in installed.files or []:
            if file.name == "LICENSE":
                (folder / "pybind11").write_bytes(file.read_binary())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in "program", "program-libraries", "module", "module-libraries", "licences":
        parser.add_argument(f"--{option}", type=Path, required=True)
    given = parser.parse_args()

    for_program = copy_libraries(given.program, given.program_libraries)
    for_module = copy_libraries(given.module, given.module_libraries)
    if for_module:
        rename_libraries(given.module_libraries.with_name(given.module.name), list(for_module))
    if for_program or for_module:
        write_licences(for_program | for_module, given.licences)


if __name__ == "__main__":
    main()
