"""Makes a relocatable engine from the checkout, as a folder or as an archive."""

import argparse
import signal
import subprocess
import sys
import tarfile
from pathlib import Path

from installer import InstallError, destination
from installer.contents import BUILD, ROOT, assemble


def build() -> None:
    if subprocess.run([ROOT / "run", "build"], stdout=sys.stderr, check=False).returncode != 0:
        raise InstallError("the build failed")


def install(prefix: Path, force: bool) -> None:
    with destination.staged_folder(prefix, force) as folder:
        assemble(folder)
    print(f"Installed. Run {prefix / 'bin' / 'sprawl'}, or link to it from a folder on your PATH.")


def pack(folder: Path, archive: Path, top: str) -> None:
    def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        return entry.replace(uid=0, gid=0, uname="", gname="", mtime=int(entry.mtime), deep=False)

    with tarfile.open(archive, "w:gz", compresslevel=6) as packed:
        packed.add(folder, top, filter=without_owner)


def dist(archive: Path, force: bool) -> None:
    version = subprocess.check_output([BUILD / "bin" / "sprawl", "--version"], text=True).strip()
    with destination.staged_file(archive, force) as file:
        folder = file.parent / "engine"
        assemble(folder)
        print("Compressing", file=sys.stderr)
        pack(folder, file, f"sprawl-{version}")
    print(
        f"Wrote {archive}: {archive.stat().st_size / 1e6:.0f} MB, which unpack to sprawl-{version}."
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, target, meaning, replaced in (
        ("install", "PREFIX", "a new or empty folder", "an earlier installation"),
        ("dist", "FILE.tar.gz", "the archive to write", "an existing file"),
    ):
        command = commands.add_parser(name, description=__doc__)
        command.add_argument("target", metavar=target, help=meaning)
        command.add_argument("--force", action="store_true", help=f"replace {replaced}")
        command.add_argument("--no-build", action="store_true", help="take the build as it is")
    options = parser.parse_args()
    if not options.target:
        parser.error("the destination is empty")
    if options.command == "dist" and not options.target.endswith((".tar.gz", ".tgz")):
        parser.error(f"{options.target}: the archive's name must end in .tar.gz")
    return options


def main() -> int:
    options = parse_arguments()
    for ending in destination.ENDINGS:  # Unwind, so that nothing is left half made.
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    check, make = {
        "install": (destination.check_folder, install),
        "dist": (destination.check_file, dist),
    }[options.command]
    target = Path(options.target)
    try:
        check(target, options.force)
        if not options.no_build:
            build()
        make(target, options.force)
    except (InstallError, OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
