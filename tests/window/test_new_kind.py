"""The recipe in docs/architecture.md, followed on a copy of the game."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from desktop import Window

ROOT = Path(__file__).parents[2]


class CopyWindow(Window):
    def start(self, arguments, cwd):
        with self.log.open("w") as log:
            command = [sys.executable, "-m", "alienwars3d", *arguments]
            return subprocess.Popen(command, env=self.environment, stdout=log, stderr=log, cwd=cwd)


def test_a_made_up_kind_needs_one_file_and_its_art(display, home, tmp_path, version_1):
    copy = tmp_path / "copy"
    for folder in ("alienwars3d", "art", "models", "textures"):
        shutil.copytree(ROOT / folder, copy / folder)
    recipe = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    member, row = (text.strip() for text in re.findall(r"```python\n(.*?)```", recipe, re.DOTALL))
    kinds = copy / "alienwars3d" / "rules" / "kinds.py"
    text = kinds.read_text().replace("    MINEFIELD =", f"    {member}\n    MINEFIELD =")
    kinds.write_text(text.replace("    Kind.MINEFIELD: T", f"    {row}\n    Kind.MINEFIELD: T"))
    (copy / "rules.toml").write_text('base = "quick"\n[army]\ntriple_blaster = 1\n')

    def python(*arguments):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output(
            [sys.executable, *map(str, arguments)], cwd=copy, env=environment, text=True
        )

    python("-m", "art", "pictures")
    python(
        "-m",
        "alienwars3d",
        "play",
        "--headless",
        "--rules",
        "rules.toml",
        "--seed",
        1,
        "--record",
        "m.jsonl",
    )
    assert "turns over their own triple blaster" in python(
        "-m", "alienwars3d", "replay", "m.jsonl", "--headless"
    )
    assert json.loads(python("-m", "alienwars3d", "replay", version_1, "--json"))["finished"]
    assert "triple_blaster" in python(
        "-c", "from alienwars3d.broadcast.words import *; print(page_words()['kinds'])"
    )
    with CopyWindow(
        display,
        home,
        "play",
        "--rules",
        "rules.toml",
        cwd=copy,
        NUMBA_CACHE_DIR=str(tmp_path / "cache"),
    ) as window:
        window.until_text("Triple blaster")
        window.press("Help")
        assert "round-glorp-triple_blaster" in window.state["pictures"]
