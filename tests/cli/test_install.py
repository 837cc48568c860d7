"""Installing, packaging, and the files that go with the command."""

import json
import os
import re
import shutil
import signal
import subprocess
import time

from test_cache import sql
from test_command import run
from transcript import ROOT, environment, skip_if_sanitized

MAIN_JOB = "value nim(8, 11) + even_odd(13) + two_pawns"


def shell(command, folder, **changes):
    # The make that runs the tests must not pass its own settings on.
    clean = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS", "SANITIZE"))}
    done = subprocess.run(command, shell=True, cwd=folder, env={**clean, **changes}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def example(page, kind):
    return re.search(rf"^```{kind}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)[1]


def stub(folder, name, script):
    path = folder / "stubs" / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def without_gnu_options(folder):
    """A PATH whose tools refuse the options that those of macOS and the BSDs lack."""
    for tool, options in [("install", "-D*|-t|--*"), ("tar", "--transform*|--sort*|--owner*"), ("sed", "-i*|--*")]:
        stub(folder, tool, f'for a; do case $a in {options}) exit 9;; esac; done; exec {shutil.which(tool)} "$@"')
    return f"{folder}/stubs:{os.environ['PATH']}"


def test_deps_chooses_names_from_the_updated_lists(grundy, folder):
    """A fresh system has no compiler and no lists. Only the mocks are on the PATH, so nothing is installed."""
    stub(folder, "id", "echo 0")
    stub(folder, "apt-get", 'if [ "$1" = update ]; then : > lists; else echo "$@" > installed; fi')
    stub(folder, "apt-cache", '[ -e lists ] || exit 0; [ "$2" = "$NAUTY" ] && v=2.8 || v="(none)"; echo Candidate: $v')
    for tool in ("env", "grep"):
        (folder / "stubs" / tool).symlink_to(shutil.which(tool))
    for package in ("libnauty2-dev", "libnauty-dev"):
        shell(f"/bin/sh {ROOT}/.ci/deps build test", folder, PATH=f"{folder}/stubs", CC="cc", NAUTY=package)
        installed = (folder / "installed").read_text().split()
        assert [name for name in installed if "nauty" in name] == [package] and {"gcc", "bison"} <= set(installed)
        (folder / "lists").unlink()


def test_the_rules_for_macos_use_no_tool_of_elf(grundy, folder):
    commands = shell(f"make -n install SYSTEM=Darwin BUILD={folder}", ROOT)
    assert "libgrundy.0.dylib" in commands and not re.search(r"objcopy|-soname|ldconfig|\.so\b", commands)


def test_installed_from_the_tarball_and_from_the_package(grundy, folder):
    skip_if_sanitized(grundy, "it builds a copy of its own")
    portable = without_gnu_options(folder)
    shell(f"make dist BUILD={folder}", ROOT, PATH=portable)
    shell("tar -xzf grundy-*.tar.gz && rm grundy-*.tar.gz && mv grundy-* source", folder)
    assert not (folder / "source/src/web/node_modules").exists() and (folder / "source/src/web/.prettierrc").exists()
    shell("make -C source CFLAGS=-O0 deb && mv source/build/*.deb grundy.deb", folder)
    # The objects that were compiled for the package serve again.
    make = "make -C source BUILD=build/deb/objects"
    shell(f"{make} install PREFIX={folder}/prefix", folder, PATH=portable)
    shell(f"{make} install DESTDIR='{folder}/st age' && {make} uninstall DESTDIR='{folder}/st age'", folder)
    assert [path for path in (folder / "st age").rglob("*") if not path.is_dir()] == []
    shutil.rmtree(folder / "source")

    shell("dpkg-deb -x grundy.deb unpacked", folder)
    assert {"libc6", "libedit2", "libjansson4", "libsqlite3-0"} <= set(
        shell("dpkg-deb -f grundy.deb Depends", folder).split())
    assert shell("dpkg-deb -I grundy.deb shlibs", folder).startswith("libgrundy 0 grundy")
    assert (folder / "unpacked/usr/share/doc/grundy/changelog.gz").exists()
    # `make deps lint` installs lintian. A copyright file would need a licence.
    if shutil.which("lintian"):
        assert shell("lintian --fail-on none grundy.deb", folder) == "E: grundy: no-copyright-file\n"
    for prefix in (folder / "prefix", folder / "unpacked/usr"):
        assert run(prefix / "bin/grundy", "/", "-e", MAIN_JOB) == (0, "6\n", "")
        assert run(prefix / "bin/grundy", "/", prefix / "share/grundy/games/course/tour.game")[0] == 0

    (folder / "example.c").write_text(example("docs/embedding.md", "c"))
    paths = {"PKG_CONFIG_PATH": f"{folder}/prefix/lib/pkgconfig", "LD_LIBRARY_PATH": f"{folder}/prefix/lib"}
    for libraries in ("$(pkg-config --libs grundy)", "prefix/lib/libgrundy.a $(pkg-config --static --libs grundy)"):
        built = f"cc -Wall -Werror example.c $(pkg-config --cflags grundy) {libraries} && ./a.out"
        assert shell(built, folder, **paths) == example("docs/embedding.md", "json")
    listing = "nm -g --defined-only -j libgrundy.a; nm -D --defined-only -j libgrundy.so"
    names = shell(listing, folder / "prefix/lib").split()
    assert "grundy_open" in names and all(name.startswith("grundy") for name in names)


def test_the_man_page_and_the_completions_know_every_option(grundy, folder):
    options = set(re.findall(r"--([a-z-]+)", run(grundy, folder, "--help")[1]))
    for path in [ROOT / "docs/grundy.1", *ROOT.glob(".packaging/completion.*")]:
        assert set(re.findall(r"(?:--|-l )([a-z][a-z-]+)", path.read_text().replace("\\-", "-"))) == options, path
    complete = f". {ROOT}/.packaging/completion.bash; COMP_WORDS=(grundy --no); COMP_CWORD=1; _grundy; echo $COMPREPLY"
    assert subprocess.run(["bash", "-c", complete], capture_output=True, text=True).stdout == "--no-library\n"


def test_the_editors_know_every_reserved_word(grundy, folder):
    words = re.search(r"no other ever will be:\n(.*?)\n\n", (ROOT / "docs/language.md").read_text(), re.S)[1].split()
    assert len(words) == 42 and all(run(grundy, folder, "-e", f"let {word} = 1")[0] == 2 for word in words)
    vim = " ".join(re.findall(r"^syntax keyword \w+ (.*)", (ROOT / "grammar/editors/syntax.vim").read_text(), re.M))
    assert sorted(vim.split()) == sorted(words)
    patterns = json.loads((ROOT / "grammar/editors/grundy.tmLanguage.json").read_text())["patterns"]
    assert all(any(re.fullmatch(pattern["match"], word) for pattern in patterns) for word in words)


def prepare_sweep(folder):
    """Writes the page's files, and returns its command for one machine."""
    (folder / "one.sh").write_text(example("docs/long-runs.md", "bash"))
    (folder / "family.game").write_text(example("docs/long-runs.md", "game"))
    section = (ROOT / "docs/long-runs.md").read_text().split("### On one machine")[1]
    prepare, sweep = re.findall(r"^\$ (.*)", section, re.M)[:2]
    subprocess.run(["bash", "-c", prepare], cwd=folder, check=True)
    return sweep


def start(command, grundy, folder):
    return subprocess.Popen(["bash", "-c", command], cwd=folder, env=environment(grundy, folder),
                            stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)


def results_in(folder):
    return [json.loads(line).get("result") for line in (folder / "results.jsonl").read_text().splitlines()]


def test_a_killed_sweep_resumes(grundy, folder):
    skip_if_sanitized(grundy, "hundreds of processes are slow to start")
    sweep = prepare_sweep(folder)
    (folder / "codes.txt").write_text("".join(f"0.{code:03o}\n" for code in range(32, 96)))
    (folder / "results.jsonl").touch()
    first = start(sweep, grundy, folder)
    while (folder / "results.jsonl").read_text().count("\n") < 10:
        assert first.poll() is None
        time.sleep(0.01)
    os.killpg(first.pid, signal.SIGKILL)
    first.wait()
    written = set(sql(folder / "sweep.cache", "SELECT * FROM records"))
    assert written and start(sweep, grundy, folder).wait() == 0
    assert len(results_in(folder)) == 64 and ["0.137", 52, 34] in results_in(folder)
    assert written < set(sql(folder / "sweep.cache", "SELECT * FROM records"))


def test_a_sweep_keeps_no_stale_result(grundy, folder):
    sweep = prepare_sweep(folder)

    def results(command=sweep, status=0):
        assert start(command, grundy, folder).wait() == status
        return results_in(folder)

    (folder / "codes.txt").write_text("0.137\n")
    assert results(sweep.replace("LIMIT=500", "LIMIT=50")) == [["0.137"]]
    assert results() == [["0.137", 52, 34]]
    (folder / "codes.txt").write_text("0.77\n")
    assert results() == [["0.77", 71, 12]]
    (folder / "family.game").write_text("def member(code) = octal[0.33]\n")
    assert results() == [["0.77", 0, 3]]
    (folder / "one.sh").write_text((folder / "one.sh").read_text().replace("p.start, ", ""))
    assert results() == [["0.77", 3]]
    (folder / "one.sh").write_text((folder / "one.sh").read_text().replace("--json", "--json --no-library"))
    assert set(results(status=1)) == {None}
