"""./do on a machine that lacks things: a PATH with only what each test grants, and a pretend apt."""

import os
import pty
import shutil
import subprocess
import sys

import pytest

from mqcop.paths import ROOT

BASICS = [
    "sh",
    "dirname",
    "readlink",
    "mkdir",
    "grep",
    "cut",
    "tr",
    "sed",
    "uname",
    "env",
    "cmp",
    "cat",
    "ls",
]


class Machine:
    def __init__(self, folder):
        self.bin, self.cache, self.log = folder / "bin", folder / "the cache", folder / "log"
        for made in (self.bin, self.cache / "python/bin"):
            made.mkdir(parents=True)
        self.log.touch()
        for name in BASICS:
            self.add(name, f'exec "{shutil.which(name)}" "$@"')
        shutil.copy(ROOT / "requirements/run.txt", self.cache / "python")
        self.add(self.cache / "python/bin/python", 'echo "driver $*"')
        self.add("id", "echo 0")
        self.add("gcc", "cat >/dev/null")
        self.add("apt-get", f'echo "apt-get $*" >>"{self.log}"')

    def add(self, name, script):
        (self.bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.bin / name).chmod(0o755)

    def do(self, *words, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE):
        environment = {"PATH": str(self.bin), "MQCOP_CACHE": str(self.cache)}
        return subprocess.run(
            [ROOT / "do", *words],
            env=environment,
            cwd=self.cache,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            check=False,
        )

    @property
    def installs(self):
        return [line for line in self.log.read_text().splitlines() if " install " in line]


@pytest.fixture
def machine(tmp_path):
    if sys.platform != "linux":
        pytest.skip("these are Linux's packages")
    return Machine(tmp_path)


def test_it_says_what_it_installs_and_offers_it_once(machine):
    first, second = machine.do(), machine.do("run", "rsa2048")
    assert "Installing through apt: valgrind gnuplot-nox" in first.stderr
    assert len(machine.installs) == 1
    assert machine.installs[0].endswith("valgrind gnuplot-nox")
    assert "Going on without valgrind" in second.stderr
    assert second.stdout == "driver -P -m mqcop run rsa2048\n"


@pytest.mark.parametrize("words", [["--no-install"], ["--no-install", "check"], ["check", "--no-install"]])
def test_no_install_never_touches_the_system(machine, words):
    finished = machine.do(*words)
    assert not machine.log.read_text()
    assert "sudo apt-get install" in finished.stderr
    assert finished.stdout.startswith("driver")


def test_a_user_who_would_need_a_password_gets_the_line_to_run(machine):
    machine.add("id", "echo 1000")
    machine.add("sudo", "exit 1")
    (machine.bin / "gcc").unlink()
    finished = machine.do()
    assert (finished.returncode, finished.stdout, machine.log.read_text()) == (2, "", "")
    assert "sudo apt-get install gcc libc6-dev binutils libssl-dev" in finished.stderr
    assert "micromamba create -n mqcop -c conda-forge c-compiler openssl" in finished.stderr


def test_homebrew_gets_its_own_line(machine):
    (machine.bin / "apt-get").unlink()
    machine.add("brew", "exit 0")
    machine.add("uname", "echo Darwin")
    assert "brew install gnuplot\n" in machine.do().stderr


@pytest.mark.parametrize(("answer", "installs"), [(b"\n", 1), (b"n\n", 0)])
def test_on_a_terminal_it_asks_first(machine, answer, installs):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    assert machine.do(stdin=terminal, stderr=terminal).returncode == 0
    assert b"Go ahead?" in os.read(keyboard, 4096)
    assert len(machine.installs) == installs
    os.close(keyboard)
    os.close(terminal)


def test_list_asks_for_no_package(machine):
    assert (machine.do("list").stderr, machine.log.read_text()) == ("", "")


def test_export_is_offered_what_its_checks_need(machine):
    machine.do("export", "--out", "mine.tar.gz")
    assert [line.split()[-2:] for line in machine.installs] == [["clang", "valgrind"]]


def test_avr_cannot_go_on_without_its_compiler(machine):
    finished = machine.do("avr")
    assert machine.installs[0].endswith("gcc-avr avr-libc binutils-avr")
    assert (finished.returncode, finished.stdout) == (2, "")
    assert "sudo apt-get install gcc-avr" in finished.stderr
    assert "micromamba" not in finished.stderr
