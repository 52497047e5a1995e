import os
import pty
import re
import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

DEMO = [sys.executable, "-m", "bot", "demo"]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.mark.parametrize("arguments", [[], ["--no-browser", "--game", "immortal-legacy"]])
def test_the_scene_is_printed(arguments, tmp_path):
    done = subprocess.run(
        [*DEMO, *arguments], cwd=tmp_path, capture_output=True, text=True, timeout=120, check=False
    )
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, "", [])
    beats = [
        "spends Fate to re-roll",
        "damage",
        "+6 Expoints",
        "Spent 6 Expoints",
        "restarts",
        "spends Fate for +5",
        "6 spent",
        "Round 2",
        "In #thursday",
        "Came: Oriel",
        "+4 Expoints",
    ]
    assert re.search(".*".join(map(re.escape, beats)), done.stdout, re.DOTALL)
    assert "Nothing was changed" not in done.stdout


def test_the_scene_in_portuguese(tmp_path):
    command = [*DEMO, "--language", "pt-BR"]
    scene = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, timeout=120, check=True
    ).stdout
    assert re.search("gasta Destino para rerrolar.*Rodada 2.*Presentes: Oriel", scene, re.DOTALL)
    assert "Nada foi alterado" not in scene


def test_the_scene_of_the_fifth_edition(tmp_path):
    command = [*DEMO, "--game", "5e"]
    scene = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, timeout=120, check=True
    ).stdout
    assert re.search("Wizard 5.*Fireball on Goblin ×6.*Extra Attack on Owlbear.*Round 1", scene, re.DOTALL)
    assert "Nothing was changed" not in scene


@pytest.fixture
def demo_address():
    """The demo serves its page only on a terminal."""
    ours, theirs = pty.openpty()
    # A test run that was started in the background would pass on that Ctrl+C is to be ignored.
    process = subprocess.Popen(
        DEMO, stdout=theirs, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    os.close(theirs)
    with os.fdopen(ours, encoding="utf-8") as terminal:
        try:
            yield next(line for line in terminal if line.startswith("Play on at")).split()[-1]
        finally:
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")
def test_playing_on_in_the_browser(demo_address):
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=quiet).new_page()
        expect.set_options(timeout=30_000)
        page.goto(demo_address)
        messages = page.locator("#channel-message-list")
        expect(messages).to_contain_text("Round 2")

        page.locator("#channel-composer-input").press_sequentially("/roll")
        page.get_by_role("option").filter(has_text="Roll dice").click()
        dice = page.locator('input[data-option="dice"]')
        expect(dice).to_be_focused()
        dice.fill("1d1+41")
        expect(dice).to_have_value("1d1+41")
        page.locator("#send-message").click()
        expect(messages).to_contain_text("1d1 (1) + 41")
        messages.get_by_role("button", name="+5").last.click()
        expect(messages).to_contain_text("42 → 47")

        page.locator("#viewer-picker").select_option(label="Morgan")
        expect(messages).to_contain_text("Only you can see this")
        messages.get_by_role("button", name="Next").last.click()
        expect(messages.get_by_text("Round 2")).to_have_count(2)
