"""Check the last commit as a wheel, from a git URL and as the bundle, each installed outside the checkout.

Each must open the example, fit and write a report, with nothing on the path. It needs git and the network.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from build import ROOT, environment

SHIPPED = {
    "elicitor_gui": "elicitor_gui",
    "resources": "elicitor_gui/resources",
    "docs": "elicitor_gui/manual",
}
"""Folders of the repository, and where they are once installed."""
SIGNATURES = {"html": b"<!DOCTYPE html>", "pdf": b"%PDF-", "docx": b"PK"}
TARGETS = ("scipy", "pymc", "numpyro", "stan", "jags", "r", "excel", "brms", "rbest")

OLD_TABLE = "expert,question,25%,50%,75%\nExpert 1,Durée de la sécheresse dans la forêt en été,20,30,50\n"

Installed = tuple[Path, Path]
"""The command, and the folder of the package."""


def run(*command: str | Path, cwd: Path, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", errors="replace")
    require(done.returncode == 0, f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def require(holds: object, problem: str) -> None:
    if not holds:
        sys.exit(problem)


def shipped_files(source: Path) -> set[str]:
    paths = (line.partition("/") for line in run("git", "ls-files", *SHIPPED, cwd=source).splitlines())
    return {f"{SHIPPED[top]}/{rest}" for top, _, rest in paths}


def installed(home: Path, *what: str | Path) -> Installed:
    programs = environment(home / "environment")
    run(programs / "python", "-m", "pip", "install", *what, cwd=home)
    return programs / "elicitor", next(home.glob("environment/**/site-packages/elicitor_gui"))


def from_wheel(source: Path, home: Path) -> Installed:
    """As on a laptop with no network: from a folder of wheels alone."""
    pip = environment(home / "maker") / "python", "-m", "pip"
    run(*pip, "wheel", "-c", source / "packaging" / "constraints.txt", "-w", "wheels", source, cwd=home)
    with zipfile.ZipFile(next(home.glob("wheels/elicitor-*.whl"))) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    wanted = shipped_files(source)
    require(
        held == wanted, f"The wheel lacks {sorted(wanted - held)}, and has stray {sorted(held - wanted)}."
    )
    return installed(home, "--no-index", "--find-links", "wheels", "elicitor")


def from_git(source: Path, home: Path) -> Installed:
    """With no pins, so with the newest libraries that the project allows."""
    return installed(home, f"git+{source.as_uri()}")


def from_bundle(source: Path, home: Path) -> Installed:
    """Moved away from where it was built, whose environment is then out of its reach."""
    run(sys.executable, source / "packaging" / "build.py", cwd=home)
    bundle = (source / "dist" / "elicitor").rename(home / "Elicitor bundle")
    (source / "build").rename(home / "build")
    internal = bundle / "_internal"
    data = {name for name in shipped_files(source) if not name.endswith(".py")}
    require(
        not (lost := [name for name in data if not (internal / name).exists()]), f"The bundle lacks {lost}."
    )
    return bundle / "elicitor", internal / "elicitor_gui"


def bare_environment(scratch: Path) -> dict[str, str]:
    """With nothing on the path, and a data folder of its own."""
    kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP", "USERPROFILE") if name in os.environ}
    return kept | {"PATH": str(scratch), "HOME": str(scratch), "ELICITOR_HOME": str(scratch / "data")}


def exercise(command: Path, package: Path, home: Path) -> None:
    (scratch := home / "use").mkdir()
    env = bare_environment(scratch)

    def elicitor(words: str, *paths: Path) -> str:
        return run(command, *words.split(), *paths, cwd=scratch, env=env)

    # These are the quartiles of a normal distribution with mean 100 and standard deviation 10.
    fitted = elicitor("fit --values 93.2551 100 106.7449 --probabilities .25 .5 .75 --family normal")
    require("Normal(mean 100, sd 10)" in fitted, f"The fit is wrong:\n{fitted}")
    posterior = json.loads(elicitor("prior jeffreys --model binomial --successes 9 --trials 12 --json"))
    require(posterior["posterior"]["parameters"] == {"alpha": 9.5, "beta": 3.5}, "The posterior is wrong.")
    elicitor("import --into example.elicit", package / "resources" / "examples" / "first-workshop.json")
    for suffix, signature in SIGNATURES.items():
        elicitor(f"report example.elicit -o report.{suffix}")
        data = (scratch / f"report.{suffix}").read_bytes()
        require(data.lstrip().startswith(signature) and len(data) > 50_000, f"The {suffix} report is wrong.")
    elicitor("send example.elicit --as html -o pages")
    require(
        b"function numberLine" in next(scratch.glob("pages/*.html")).read_bytes(), "A page has no script."
    )
    for target in TARGETS:
        require(elicitor(f"export example.elicit --format {target}"), f"There is no code for {target}.")
    elicitor("export example.elicit --format xlsx -o answers.xlsx")
    elicitor("import answers.xlsx --into copy.elicit")
    (scratch / "old.csv").write_text(OLD_TABLE, encoding="cp1252")
    elicitor("import ol*.csv --into old.elicit")
    require("forêt" in elicitor("export old.elicit --format csv"), "A Windows table was misread.")
    open_window(command, scratch, env | {"QT_QPA_PLATFORM": "offscreen"})


def open_window(command: Path, scratch: Path, env: dict[str, str]) -> None:
    """The window puts a project among its recent files once it has opened it, and logs any failure."""
    with subprocess.Popen(
        [command, "example.elicit"], cwd=scratch, env=env, stderr=subprocess.PIPE
    ) as window:
        opened, deadline = False, time.monotonic() + 90
        while not opened and window.poll() is None and time.monotonic() < deadline:
            time.sleep(1)
            opened = any(b"example.elicit" in path.read_bytes() for path in scratch.glob("data/*.ini"))
        time.sleep(3)
        alive = window.poll() is None
        window.kill()
        said = window.communicate()[1].decode(errors="replace")
    logged = "".join(path.read_text(encoding="utf-8") for path in scratch.glob("data/**/*.log"))
    require(opened and alive and not logged, f"The window did not open the example.\n{said}{logged}")


WAYS = {"wheel": from_wheel, "git": from_git, "bundle": from_bundle}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=WAYS, help="one way of installing; repeatable")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work in this new folder, and leave it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for way in options.only or WAYS:
            (home := (options.keep or Path(temporary)).resolve() / way).mkdir(parents=True)
            run("git", "clone", ROOT, "source", cwd=home)
            exercise(*WAYS[way](home / "source", home), home)
            print(f"{way}: opened the example, fitted, and wrote the report in each format", flush=True)


if __name__ == "__main__":
    main()
