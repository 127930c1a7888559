"""The packages of the toolchain's environment: their files and their licences."""

import json
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from installer import InstallError

# Where a package comes without the text of its licence, this other one has it.
TEXT_KEPT_BY = {
    "GPL-3.0-only WITH GCC-exception-3.1": "ld_impl_linux-64",
    "GPL-2.0-only OR FTL": "freetype",
}
PUBLIC_DOMAIN = {"blessing"}  # SQLite's.


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str  # An SPDX expression.
    needs: tuple[str, ...]
    files: tuple[str, ...]  # From the environment's folder.
    info: Path  # In pixi's cache: what came with it but was not installed.

    def home_page(self) -> str:
        about = self.info / "about.json"
        return str(json.loads(about.read_text()).get("home", "")) if about.is_file() else ""


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.packages: dict[str, Package] = {}
        for file in (folder / "conda-meta").glob("*.json"):
            record = json.loads(file.read_text())
            self.packages[record["name"]] = Package(
                record["name"],
                record["version"],
                record.get("license", "unknown"),
                tuple(need.split()[0] for need in record["depends"]),
                tuple(record["files"]),
                Path(record["extracted_package_dir"], "info"),
            )
        self._owners = {
            self.folder / file: package.name
            for package in self.packages.values()
            for file in package.files
        }

    def tool(self, name: str) -> Path:
        """One of the binutils."""
        return self.folder / "bin" / f"x86_64-conda-linux-gnu-{name}"

    def owners(self, files: Iterable[Path]) -> set[str]:
        return {self._owners[real] for file in files if (real := file.resolve()) in self._owners}

    def with_needs(self, names: Iterable[str]) -> list[Package]:
        found = list(names)
        for name in found:
            found += [
                need
                for need in self.packages[name].needs
                if need in self.packages and need not in found
            ]
        return [self.packages[name] for name in found]

    def write_licences(self, names: Iterable[str], folder: Path) -> None:
        """A folder of texts for each package, and a table of them all."""
        rows = ["| Package | Version | Licence | Home |", "|---|---|---|---|"]
        folder.mkdir(parents=True)
        for name in sorted(names):
            package = self.packages[name]
            rows.append(
                f"| {name} | {package.version} | {package.licence} | {package.home_page()} |"
            )
            if package.licence not in PUBLIC_DOMAIN:
                self._copy_texts(package, folder / name)
        heading = "# What Sprawl comes with\n\nEach package's folder holds its licence.\n"
        (folder / "README.md").write_text("\n".join([heading, *rows, ""]))

    def _copy_texts(self, package: Package, folder: Path) -> None:
        texts = package.info / "licenses"
        if not texts.is_dir() and package.licence in TEXT_KEPT_BY:
            texts = self.packages[TEXT_KEPT_BY[package.licence]].info / "licenses"
        if not texts.is_dir():
            raise InstallError(
                f"{texts}: the licence of {package.name} is missing. If pixi's cache has been "
                "cleared, remove .pixi/envs and try again."
            )
        shutil.copytree(texts, folder, copy_function=shutil.copyfile)
        for file in package.files:
            if file.startswith("share/licenses/"):
                shutil.copyfile(self.folder / file, folder / Path(file).name)
