"""When start.py installs, and what it hands on. Here pip is a stand-in: see test_install.py."""

import platform
import re
import shutil
import sys
import tomllib
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "course").mkdir()
    for name in ("start.py", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path / "course")
    return tmp_path / "course"


def start(folder, *arguments, interrupt=None):
    """Run start.py's logic. Returns the tools that it ran, and the command that it ends with."""
    spec = spec_from_file_location("start", folder / "start.py")
    script = module_from_spec(spec)
    spec.loader.exec_module(script)
    seen = SimpleNamespace(tools=[], command=[], script=script)

    def run(command, failure):
        tool = command[2]
        if tool == interrupt:
            raise KeyboardInterrupt
        seen.tools.append(tool)
        setattr(seen, tool, [*command, failure])
        script.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        script.PYTHON.touch()

    script.run, script.has_pip = run, script.PYTHON.exists
    script.hand_over = lambda *command: seen.command.extend(command)
    script.main(list(arguments))
    return seen


def test_it_installs_once_and_passes_options_on(folder):
    assert start(folder).tools == ["venv", "pip"]
    again = start(folder, "--port", "8890")
    assert again.tools == []
    assert again.command[-4:] == ["lab", str(folder / "my-lessons"), "--port", "8890"]


def test_test_tools_are_added_only_for_testing(folder, monkeypatch):
    monkeypatch.chdir(folder)
    start(folder)
    assert start(folder, "test").tools == ["pip", "tttlib.course.precompile"]
    again = start(folder, "test", "-k", "05_")
    assert again.tools == ["tttlib.course.precompile"]
    assert again.command[:2] + again.command[-2:] == ["-m", "pytest", "-k", "05_"]
    assert start(folder).tools == []


@pytest.mark.parametrize("name", ["pyproject.toml", "requirements.txt"])
def test_changed_requirements_are_installed(folder, name):
    start(folder)
    (folder / name).write_text("# changed")
    assert start(folder).tools == ["pip"]


def test_an_interrupted_install_starts_afresh(folder):
    with pytest.raises(KeyboardInterrupt):
        start(folder, interrupt="pip")
    assert start(folder).tools == ["venv", "pip"]


def test_a_moved_folder_starts_afresh(folder):
    start(folder)
    assert start(folder.rename(folder.with_name("moved"))).tools == ["venv", "pip"]


def test_a_mistyped_command_installs_nothing(folder):
    with pytest.raises(SystemExit, match="no command 'tests'"):
        start(folder, "tests")
    assert not (folder / ".venv").exists()


@pytest.mark.parametrize(
    ("options", "wait"), [([], "about three minutes"), (["--all"], "about fifteen minutes")]
)
def test_the_tests_say_first_how_long_they_take(folder, monkeypatch, capsys, options, wait):
    monkeypatch.chdir(folder)
    assert set(options) <= set(start(folder, "test", *options).command)
    assert wait in capsys.readouterr().out.splitlines()[0]


def pretend(monkeypatch, system, machine, version=(3, 13)):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(sys, "version_info", version)


def test_pip_takes_wheels_only_and_its_failure_is_explained(folder, monkeypatch):
    pretend(monkeypatch, "Darwin", "x86_64")
    *command, failure = start(folder).pip
    assert "--only-binary=:all:" in command
    assert "Darwin (x86_64)" in failure and "Python 3.13" in failure


def test_an_intel_mac_with_too_new_a_python_is_told_at_once(folder, monkeypatch):
    pretend(monkeypatch, "Darwin", "x86_64", (3, 14))
    with pytest.raises(SystemExit, match="Intel Mac.*3.13"):
        start(folder)
    assert not (folder / ".venv").exists()
    pretend(monkeypatch, "Darwin", "arm64", (3, 14))
    assert start(folder).tools == ["venv", "pip"]


def test_a_32_bit_python_is_told_at_once(folder, monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    with pytest.raises(SystemExit, match="32-bit"):
        start(folder)


def test_on_windows_a_deep_folder_gets_its_environment_elsewhere(folder, tmp_path, monkeypatch):
    pretend(monkeypatch, "Windows", "AMD64")
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "local"))
    deep = folder.rename(folder.with_name("OneDrive - " + "a long name " * 8 + "school"))
    first = start(deep)
    assert first.script.PYTHON.relative_to(tmp_path / "local").parts[-2:] == (
        "Scripts",
        "python.exe",
    )
    assert first.command[-1] == str(deep / "my-lessons") and not (deep / ".venv").exists()
    assert start(deep).tools == []
    (deep / ".venv").mkdir()  # where long paths are allowed, an install may be there already
    (deep / ".venv" / "installed.txt").write_text("finished")
    assert deep / ".venv" == start(deep).script.VENV


def test_conda_is_asked_for_the_same_versions_as_pip():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = (ROOT / "environment.yml").read_text(encoding="utf-8")
    wanted = re.findall(r"- (\w+)(?:-base|-core)?(>=\S+)", environment)
    assert "- python=3.13 " in environment and len(wanted) > 5
    assert {name + versions for name, versions in wanted} <= set(project["dependencies"])
