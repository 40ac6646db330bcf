"""The command, as far as it goes without a browser."""

import socket

import pytest

from platanina_widget import command
from tests.cases import ROOT


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["kwadrad"], "kwadrat"),
        (["kwadrad", "--lang", "pl"], "Czy chodziło"),
        (["--seed", "-1"], "seed"),
        (["--port", "70000"], "--port"),
    ],
)
def test_a_wrong_argument_is_named_before_anything_starts(arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        command.main(arguments)


def test_a_port_that_is_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"port {port} is in use"):
            command.main(["--port", str(port)])


@pytest.mark.parametrize(("arguments", "extra"), [([], "play"), (["lessons"], "notebook")])
def test_a_missing_extra_is_named(monkeypatch, arguments, extra):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=rf"platanina-widget\[{extra}\]"):
        command.main(arguments)


def test_the_lessons_are_copied_and_a_changed_one_stays(tmp_path, capsys):
    folder = tmp_path / "moje lekcje"
    command.main(["lessons", str(folder), "--copy-only"])
    names = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
    assert sorted(path.name for path in folder.iterdir()) == names
    (folder / names[0]).write_text("my notes")
    (folder / names[1]).unlink()
    command.main(["lessons", str(folder), "--copy-only"])
    assert (folder / names[0]).read_text() == "my notes"
    assert (folder / names[1]).exists()
    assert capsys.readouterr().out.count("left as it is") == 1
    with pytest.raises(SystemExit, match=names[0]):
        command.main(["lessons", str(folder / names[0]), "--copy-only"])


def test_an_interrupt_ends_the_command_without_a_traceback(monkeypatch):
    def interrupt(_name):
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "find_spec", interrupt)
    with pytest.raises(SystemExit, match="130"):
        command.main([])
