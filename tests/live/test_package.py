"""The wheel, installed outside the checkout."""

import re
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.server import Install

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.packaging
def test_the_wheel_serves_every_page_and_the_demo(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, CHECKOUT], check=True)
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", vars={"base": tmp_path / "env"})
    python = Path(paths["scripts"], "python")
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "--python", python, "install", "--no-deps", wheel], check=True)
    # Borrows this environment's libraries. Its own .pth files, which lead to the checkout, are
    # not followed.
    Path(paths["purelib"], "libraries.pth").write_text("\n".join(site.getsitepackages()))

    with Install(command=[Path(paths["scripts"], "movestep")]) as install:
        install.environment.pop("PYTHONPATH", None)
        admin = install.serve("--demo").create_admin()
        assert admin.inside(1).settle()[-1]["state"] == "done"
        assert "@media print" in admin.inside(1).request("GET", "report").text
        http = install.client()
        (entry,) = re.findall(r'src="(/assets/[^"]+\.js)"', http.get("/projects/1").text)
        lazy = set(re.findall(r"assets/[\w.-]+\.(?:js|css)", http.get(entry).text))
        assert any("AnnotatePage" in name for name in lazy)
        assert all(http.get(f"/{name}").is_success for name in lazy)
