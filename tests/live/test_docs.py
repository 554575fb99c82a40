import os
import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_api_pages_script_runs(install):
    token = install.serve().create_admin().post("/tokens", name="docs")["secret"]
    (script,) = re.findall(r"```python\n(.*?)```", (DOCS / "api.md").read_text("utf-8"), re.DOTALL)
    environment = os.environ | {"MOVESTEP_SERVER": install.url, "MOVESTEP_TOKEN": token}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert "We pay well.,Offer" in printed and "You know SQL.,Skills/Tools" in printed
