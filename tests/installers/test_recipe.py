"""The parts of the installers that can be tried without building one."""

import pkgutil
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cardtable

PACKAGING = Path(__file__).resolve().parents[2] / "packaging"


@pytest.fixture(scope="module")
def contents():
    return runpy.run_path(str(PACKAGING / "contents.py"))


def test_modules_that_are_imported_by_name_are_frozen(contents):
    frozen = set(contents["modules"]())
    ours = {module.name for module in pkgutil.walk_packages(cardtable.__path__, "cardtable.")}
    assert ours - frozen == {"cardtable.__main__"}
    assert {"numpy.fft", "sqlite3", "xml.dom.minidom", "unittest.mock", "dbm.dumb"} <= frozen
    assert not [name for name in frozen if name.startswith("tkinter") or ".tests." in name]


@pytest.mark.parametrize(
    ("path", "kept"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/plugins/platforms/qoffscreen.dll", True),
        ("PySide6/plugins/imageformats/qsvg.dll", True),
        ("PySide6/Qt/lib/QtWidgets.framework/Versions/A/QtWidgets", True),
        ("PySide6/Qt/lib/QtQuick.framework/Versions/A/QtQuick", False),
        ("PySide6/Qt6Qml.dll", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
    ],
)
def test_pruning_qt_spares_what_each_system_needs(contents, path, kept):
    assert (not re.search(contents["UNUSED_QT"], path)) == kept


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's menu runs it")
@pytest.mark.parametrize(
    ("files", "status", "shown"),
    [
        (["-a hand.phh"], 1, "--text=[replay][--][-a hand.phh]"),
        ([], 1, "--text=[]"),
        ([], 0, ""),
    ],
)
def test_the_menu_entry_opens_a_file_and_shows_a_failure(tmp_path, files, status, shown):
    scripts = {"cardtable": f'printf "[%s]" "$@" >&2; exit {status}', "zenity": 'echo "$4"'}
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    command = ["sh", shutil.copy(PACKAGING / "linux" / "cardtablew", tmp_path), *files]
    done = subprocess.run(command, env={"PATH": f"{tmp_path}:/usr/bin:/bin"}, capture_output=True, text=True)
    assert (done.returncode, done.stdout.strip()) == (status, shown)
