import errno
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alienwars3d.match import match as match_module
from alienwars3d.match.bot_seats import BotSeats
from alienwars3d.match.export import exported
from alienwars3d.match.match import Match
from alienwars3d.match.reading import read_match
from alienwars3d.match.setup import Setup, parse_players
from alienwars3d.match.writing import MatchFile
from alienwars3d.rules import gravity
from alienwars3d.support.errors import InputError

BOTS = Setup(parse_players("bot,bot")[0], seed=1)


def test_version_1_opens_whole_with_no_physics_and_no_gravity(version_1, monkeypatch):
    monkeypatch.delattr(match_module, "simulate")
    monkeypatch.delattr(gravity, "tidy")
    result = exported(read_match(version_1))
    assert (result["winner"], len(result["turns"]), len(result["turns"][0]["cards"])) == (0, 13, 21)


def test_a_file_cut_anywhere_resumes_at_its_last_whole_action(version_1):
    content, recording = version_1.read_bytes(), read_match(version_1)
    match = Match(recording.header.setup)
    views = [match.game.view("all"), *(match.game.view("all") for _ in recording.play(match))]
    in_a_chain = 0
    for cut in Random(1).sample(range(content.index(b"\n"), len(content)), 200):
        Path("cut.jsonl").write_bytes(content[:cut])
        file = MatchFile(Path("cut.jsonl"), pytest.fail)
        resumed = file.resume().game.view("all")
        file.close()
        assert resumed == views[content[: cut + 1].count(b"\n") - 1]
        in_a_chain += sum(card.dying for card in resumed.cards.values()) > 1
    assert in_a_chain


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_resumed_file_is_carried_on_in_its_own_encoding(run, version_1, encoding):
    text = version_1.read_text(encoding="utf-8")
    Path("m.jsonl").write_text(text[: len(text) * 3 // 4].replace("\n", "\r\n"), encoding)
    played = run("play", "--headless", "--resume", "m.jsonl", "--json").json
    assert (
        played["finished"] and run("replay", "m.jsonl", "--json").json["winner"] == played["winner"]
    )


def test_a_killed_match_resumes(run):
    command = [
        sys.executable,
        "-m",
        "alienwars3d",
        "play",
        "--headless",
        "--record",
        "m.jsonl",
        "--seed",
        "2",
    ]
    with subprocess.Popen(command) as game:
        while not Path("m.jsonl").exists() or b"shoot" not in Path("m.jsonl").read_bytes():
            time.sleep(0.01)
        game.kill()
    before = Path("m.jsonl").read_bytes().rpartition(b"\n")[0]
    assert run("play", "--headless", "--resume", "m.jsonl", "--json").json["finished"]
    assert Path("m.jsonl").read_bytes().startswith(before)


def test_two_games_never_share_a_file_and_an_old_one_is_never_replaced(run):
    file = MatchFile(Path("m.jsonl"), pytest.fail)
    file.start(BOTS)
    assert "in use" in run("play", "--headless", "--resume", "m.jsonl").err
    file.close()
    before = Path("m.jsonl").read_bytes()
    assert run("play", "--headless", "--record", "m.jsonl").status == 2
    assert Path("m.jsonl").read_bytes() == before


def test_a_full_disk_warns_once_and_the_file_catches_up(monkeypatch):
    def half_full(descriptor, content, write=os.write):
        write(descriptor, content[:20])
        raise OSError(errno.ENOSPC, "No space left on device")

    warnings = []
    match = MatchFile(Path("m.jsonl"), warnings.append).start(BOTS)
    bots = BotSeats(match, {})
    with monkeypatch.context() as full:
        full.setattr(os, "write", half_full)
        for _ in range(3):
            bots.play(match.game.prompt.seat)
    bots.play(match.game.prompt.seat)
    assert len(warnings) == 1 and "No space" in warnings[0]
    assert read_match(Path("m.jsonl")).restored().game.view("all") == match.game.view("all")


def test_a_folder_that_cannot_be_written_warns_and_the_match_goes_on(run):
    Path("blocked").touch()
    result = run("play", "--headless", "--seed", 1, "--record", "blocked/m.jsonl", "--json")
    assert result.json["finished"] and "not being saved" in result.err


def test_keys_and_names_may_be_in_another_case_between_blank_lines(version_1):
    text = version_1.read_text(encoding="utf-8")
    shouted = re.sub(
        r'"[a-z_]+"(?=:)|(?<="type":)"\w+"|(?<="kind":)"\w+"', lambda m: m[0].upper(), text
    )
    Path("m.jsonl").write_text("\n" + shouted.replace("\n", "\n\n"), encoding="utf-8")
    assert exported(read_match(Path("m.jsonl"))) == exported(read_match(version_1))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":99', "newer Alien Wars 3D"),
        ('"reach":', '"raech":', "did you mean 'reach'"),
        ('"reach":0.08', '"reach":"0,08"', "decimal comma"),
        ('"type":"reveal","seat":', '"type":"reveal","seat":1', "not your move"),
        ('{"action":', "[" * 100_000, "line 2"),
        ('"control":"normal"', '"control":"os:system"', "control"),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_refused_with_its_cause_and_left_alone(run, version_1, old, new, message):
    text = version_1.read_text(encoding="utf-8").replace(old, new, 1)
    Path("m.jsonl").write_text(text, encoding="utf-8")
    result = run("play", "--headless", "--resume", "m.jsonl")
    assert result.status == 2 and message in result.err and "m.jsonl" in result.err
    assert Path("m.jsonl").read_text(encoding="utf-8") == text


def leaves(node):
    for key in node if isinstance(node, dict) else range(min(len(node), 4)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from leaves(node[key])


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.randoms(use_true_random=True), junk)
def test_the_reader_takes_any_change_or_refuses_it_cleanly(version_1, rng, value):
    lines = [json.loads(line) for line in version_1.read_text(encoding="utf-8").splitlines()[:40]]
    node, key = rng.choice(list(leaves(lines[rng.choice([0, rng.randrange(40)])])))
    node[key] = value
    Path("m.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    try:
        assert "turns" in exported(read_match(Path("m.jsonl")))
    except InputError as error:
        assert "m.jsonl" in str(error)


@given(st.binary(max_size=200))
def test_the_reader_refuses_any_bytes_cleanly(content):
    Path("m.jsonl").write_bytes(content)
    with pytest.raises(InputError):
        read_match(Path("m.jsonl"))


def test_the_archive_lists_good_and_broken_files(version_1, home):
    from alienwars3d.match.archive import match_paths, past_matches

    (home / "matches").mkdir(parents=True)
    shutil.copy(version_1, home / "matches")
    (home / "matches" / "bad.jsonl").write_text("no\n")
    assert sorted(bool(match.problem) for match in past_matches(match_paths())) == [False, True]
