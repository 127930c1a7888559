"""What an installation holds. It is laid out as the build folder is, with the links followed."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

from installer import InstallError, binaries
from installer.packages import Environment

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
PREFIX = ROOT / ".pixi" / "envs" / "default"
PYTHON = f"lib/python{sys.version_info.major}.{sys.version_info.minor}"
DOCUMENTS = "share/doc/sprawl"
DRIVER, DRIVER_MANIFEST = "libvulkan_lvp.so", "share/sprawl/software_driver.json"

FROM_BUILD = (
    "bin/sprawl",
    "bin/sprawl-tools",
    "bin/valkey-server",
    "include",
    "lib/cmake",
    "lib/python",
    "share/sprawl",
)
FROM_SOURCE = {
    "LICENSE": f"{DOCUMENTS}/LICENSE",
    "README.md": f"{DOCUMENTS}/README.md",
    "docs": f"{DOCUMENTS}/docs",
    "examples": f"{DOCUMENTS}/examples",
    "python/_sprawl": "lib/python/_sprawl",  # Stubs, for type checkers.
    "python/_sprawl_editor": "lib/python/_sprawl_editor",
}
PYTHON_PACKAGES = ("python", "numpy", "pytest")
# They leave no file of their own, but are part of ours.
COMPILED_IN = (
    *("cli11", "libhwy", "libvulkan-headers", "nanobind", "nlohmann_json", "taskflow"),
    "vulkan-memory-allocator",
)
LEFT_OUT = (
    *("*/.*", "*/__pycache__/*", "*.a", "*.orig"),
    *(f"{DOCUMENTS}/examples/*/build/*", f"{DOCUMENTS}/examples/*.so"),
    "share/sprawl/layers/*",  # Vulkan's validation, which only the tests have.
    *(f"{PYTHON}/{name}/*" for name in ("config-*", "ensurepip", "idlelib", "test", "venv")),
    *(f"{PYTHON}/{name}*" for name in ("tkinter/", "turtle", "lib-dynload/_tkinter")),
    *(f"{PYTHON}/lib-dynload/{name}*" for name in ("_test", "_ctypes_test", "xx", "_xx")),
    f"{PYTHON}/lib-dynload/readline*",  # It would put the GPL in every game's process.
    *(f"{PYTHON}/site-packages/{name}" for name in ("*/tests/*", "*.pth", "*/direct_url.json")),
)
NOT_IN_GAMES = (
    *(
        "bin/sprawl-tools",
        "bin/valkey-server",
        "include/*",
        "lib/cmake/*",
        f"{DOCUMENTS}/*",
        "*.pyi",
    ),
    *(f"share/sprawl/{name}/*" for name in ("games", "gdal", "proj")),
    "lib/python/_sprawl_editor*",
    *(f"lib/python/sprawl/{name}/*" for name in ("edit", "_editor", "_benchmark", "_package")),
    f"{PYTHON}/site-packages/[!n]*",  # All but NumPy are pytest's.
    *(f"{PYTHON}/site-packages/numpy/{name}/*" for name in ("_core/include", "f2py")),
)


def files_under(source: Path, name: str) -> Iterator[tuple[str, Path]]:
    if not source.exists():
        raise InstallError(f"{source}: is missing; has the engine been built?")
    if source.is_file():
        yield name, source
    for parent, _, files in source.walk(follow_symlinks=True):
        for file in files:
            yield str(name / parent.relative_to(source) / file), parent / file


def find_library(name: str, user: str) -> Path:
    for folder in (BUILD / "lib", PREFIX / "lib", PREFIX / "lib" / "mariadb"):
        if (folder / name).is_file():
            return folder / name
    raise InstallError(f"{user}: needs {name}, which is neither built nor in the toolchain")


def choose_files(environment: Environment) -> dict[str, Path]:
    """Each file's name in the installation, and its source."""
    files = {f"lib/{DRIVER}": find_library(DRIVER, DRIVER_MANIFEST)}
    for name in FROM_BUILD:
        files.update(files_under(BUILD / name, name))
    for source, name in FROM_SOURCE.items():
        files.update(files_under(ROOT / source, name))
    for package in environment.with_needs(PYTHON_PACKAGES):
        files |= {name: PREFIX / name for name in package.files if name.startswith(f"{PYTHON}/")}
    files = {
        name: source
        for name, source in files.items()
        if not any(fnmatch(name, pattern) for pattern in LEFT_OUT)
    }

    users = [name for name, source in files.items() if binaries.is_binary(source)]
    for user in users:
        for library in binaries.read_links(environment.tool("readelf"), files[user]).needed:
            if f"lib/{library}" not in files:
                files[f"lib/{library}"] = find_library(library, user)
                users.append(f"lib/{library}")
    return files


def runtime_of(files: dict[str, Path], environment: Environment) -> dict[str, list[str]]:
    """What `sprawl package` takes: the files that a game needs, and their packages."""
    wanted = [name for name in files if not any(fnmatch(name, one) for one in NOT_IN_GAMES)]
    names = [name for name in wanted if Path(name).parent != Path("lib")] + [f"lib/{DRIVER}"]
    for user in (name for name in names if binaries.is_binary(files[name])):
        needed = binaries.read_links(environment.tool("readelf"), files[user]).needed
        names += [f"lib/{library}" for library in needed if f"lib/{library}" not in names]
    packages = environment.owners(files[name] for name in names).union(COMPILED_IN)
    return {"files": sorted([*names, "bin/sprawl-python"]), "packages": sorted(packages)}


def merge_namesakes(files: dict[str, Path]) -> dict[str, str]:
    """Takes out each library that is another under a second name, and gives the links to make."""
    first_names: dict[Path, str] = {}
    links = {}
    for name in [name for name in files if Path(name).parent == Path("lib")]:
        first = first_names.setdefault(files[name].resolve(), name)
        if first != name:
            links[name] = Path(first).name
            del files[name]
    return links


def copy_file(source: Path, target: Path, libraries: Path, environment: Environment) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    binary = binaries.is_binary(source)
    if binary:
        # Our own keep their functions' names, for a crash's backtrace.
        ours = source.resolve().is_relative_to(BUILD.resolve())
        level = "--strip-debug" if ours else "--strip-unneeded"
        subprocess.run([environment.tool("strip"), level, "-o", target, source], check=True)
        data = target.read_bytes()
        path = binaries.read_links(environment.tool("readelf"), source).search_path
        if any(folder.startswith("/") for folder in path.split(":")):
            data = binaries.with_search_path(data, path, target, libraries)
    else:
        data = source.read_bytes()
    for prefix in (PREFIX, environment.folder):
        data = binaries.with_system_paths(data, prefix, binary)
    target.write_bytes(data)
    target.chmod(0o755 if binary else 0o644)


def compile_python(folder: Path) -> None:
    """The engine writes no bytecode. Hashes, unlike times, outlast any way of copying it."""
    command = [sys.executable, "-I", "-m", "compileall", "-q", "-j0", "-s", str(folder)]
    sources = [folder / PYTHON, folder / "lib" / "python"]
    subprocess.run([*command, "--invalidation-mode=checked-hash", *sources], check=True)


def assemble(folder: Path) -> None:
    """Fills `folder` from a finished build."""
    os.umask(0o022)
    environment = Environment(PREFIX)
    files = choose_files(environment)
    runtime = runtime_of(files, environment)
    links = merge_namesakes(files) | {"bin/sprawl-python": "sprawl"}
    packages = environment.owners(files.values()).union(COMPILED_IN)
    environment.write_licences(packages, folder / DOCUMENTS / "licences")

    print(
        f"Copying {len(files):,} files, from Sprawl and {len(packages)} packages", file=sys.stderr
    )
    pool = ThreadPoolExecutor(os.process_cpu_count())
    try:
        for copy in [
            pool.submit(copy_file, source, folder / name, folder / "lib", environment)
            for name, source in files.items()
        ]:
            copy.result()
    finally:
        pool.shutdown(cancel_futures=True)
    for name, target in links.items():
        (folder / name).symlink_to(target)

    manifest = json.loads((folder / DRIVER_MANIFEST).read_text())
    manifest["ICD"]["library_path"] = f"../../lib/{DRIVER}"
    (folder / DRIVER_MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
    (folder / "share/sprawl/runtime.json").write_text(json.dumps(runtime, indent=0) + "\n")
    compile_python(folder)
