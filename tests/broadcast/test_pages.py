"""Every page, in real Chromium. Set SCREENSHOTS to a folder to keep pictures of them."""

import os
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from tools import require

from alienwars3d.rules import prompts
from alienwars3d.rules.actions import Choose, Reveal, Shoot
from alienwars3d.rules.release import Release
from alienwars3d.rules.ruleset import Army, Ruleset, load_ruleset

PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 720}
ODD_NAME = "<img src=x>Zoé"
expect.set_options(timeout=60_000)


@pytest.fixture
def visit():
    problems = []
    with sync_playwright() as playwright:
        path = shutil.which("chromium-browser") or require("chromium")[0]
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )

        def open_page(url, viewport=DESKTOP):
            page = browser.new_page(viewport=viewport)
            page.on("pageerror", lambda error: problems.append(error))
            page.on(
                "request", lambda r: r.url.startswith("http://127.0.0.1") or problems.append(r.url)
            )
            page.goto(url)
            return page

        yield open_page
        browser.close()
    assert problems == []


def keep(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), omit_background=True)


def touch(page, x, y):
    script = """async ([x, y]) => {
        const { board } = await import("/pages/table.js");
        board.canvas.scrollIntoView();
        const point = board.toScreen.transformPoint({ x, y });
        const box = board.canvas.getBoundingClientRect();
        return [box.x + point.x, box.y + point.y];
    }"""
    page.mouse.click(*page.evaluate(script, [x, y]))


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_spectator_overlay_and_caster_follow_a_bot_match(hosted, visit):
    links = hosted("bot:hard,bot:hard,bot").links
    overlay = visit(links.overlay)
    expect(overlay.locator("#call-out.shown")).to_contain_text("hits")
    expect(overlay.locator("#throw")).to_contain_text("m/s")
    assert overlay.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    keep(overlay, "overlay")
    overlay.close()
    for name, url, viewport in (
        ("spectator", links.spectator, DESKTOP),
        ("phone", links.spectator, PHONE),
        ("caster", links.caster, DESKTOP),
    ):
        page = visit(url, viewport)
        expect(page.locator("#feed")).to_contain_text("hits")
        expect(page.locator("#score li")).to_have_count(3)
        page.locator("#marks").check()
        assert page.locator("#warning").is_visible() == (name == "caster")
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        keep(page, name)
        page.close()


def test_phones_race_rejoin_scan_and_swap(hosted, visit):
    table = hosted(f"{ODD_NAME},Bob", Ruleset(Army(0, 0, 2, 1, 0)))
    game, send = table.match.game, table.host.inbox.put
    zoe, bob = (visit(table.links.seats[seat], PHONE) for seat in (0, 1))
    expect(bob.locator("#score")).to_contain_text(ODD_NAME)
    for placed, (x, y) in enumerate(((0.07, 0.144), (0.14, 0.144), (0.07, 0.07)), 1):
        touch(bob, x, y)
        keep(bob, "placing")
        bob.get_by_role("button", name="Place", exact=True).click()
        until(lambda placed=placed: len(game.table.cards_of(1)) == placed)
        bob.reload()
        expect(bob.locator("#seat")).to_contain_text("Bob")
    zoe.get_by_role("button", name="Deploy for me").click()
    until(lambda: game.prompt == prompts.MustReveal(1))

    def card(seat, kind):
        return next(card for card in game.table.cards_of(seat) if card.face.kind == kind)

    send(Reveal(1, card(1, "scanner").id))
    expect(bob.locator("#seat")).to_contain_text("Touch the cards")
    time.sleep(1.5)  # for the view to stop gliding
    for kind in ("planet", "scanner"):
        touch(bob, card(0, kind).pose.x, card(0, kind).pose.y)
    expect(bob.locator("#seat figure")).to_have_count(2)
    expect(zoe.locator("#feed")).to_contain_text("scans")
    assert zoe.locator("#seat figure").count() == 0
    keep(bob, "scan")

    gun = card(1, "scanner")
    send(Reveal(0, gun.id))
    send(Shoot(1, Release(0.5, 20, elevation=1.57, x=gun.pose.x, y=gun.pose.y)))
    until(lambda: isinstance(game.prompt, prompts.MustChoose))
    send(Choose(1, gun.id))
    send(Reveal(1, (planet := card(1, "planet")).id))
    bob.locator("#seat button.card").click()
    until(lambda: planet.face.kind == "scanner")


def test_a_phone_places_round_cards_by_their_own_outline(hosted, visit):
    game = hosted("Ada,Bob", load_ruleset("quick"), streamer=True)
    page = visit(game.links.seats[0], PHONE)
    expect(page.get_by_text("double blaster")).to_be_visible()
    assert "round-" in page.locator("button.card img").first.get_attribute("src")
    mine = next(iter(game.match.game.table.cards.values())).pose
    touch(page, mine.x + 0.049, mine.y - 0.049)  # where square cards would overlap
    keep(page, "round")
    page.get_by_role("button", name="Place", exact=True).click()
    expect(page.locator("button.card")).to_have_count(4)
    placed = game.match.game.table.cards_of(0)[0].pose
    assert (placed.x - mine.x, placed.y - mine.y) == pytest.approx((0.049, -0.049), abs=0.003)


def test_the_hosts_page_shows_a_code_only_when_it_is_opened(hosted, visit):
    page = visit(hosted(f"{ODD_NAME},bot", streamer=True).links.host)
    assert page.locator("svg:visible").count() == 0
    page.get_by_text(ODD_NAME).click()
    assert (page.locator("svg:visible").count(), page.locator("img").count()) == (1, 0)
    keep(page, "host")
