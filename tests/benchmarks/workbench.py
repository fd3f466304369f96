"""How soon does the workbench show a decision, and how soon does the map follow?

A study of 200 contexts in 25 frames and 40 lexemes, with half of its cells unknown, is opened by `framekit open` and
worked on in Chromium. The times run from the key or the click to the next frame that the browser paints with the
result. The decision is on the disk before the server answers. They are by the clock, so the machine should be idle.
"""

import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

FRAMES, SIZE, LANGUAGES, WORDS, TIMES = 25, 8, 10, 4, 20
TIMED = """async (selector) => {
  const until = async (test) => {
    while (!test()) await new Promise((go) => setTimeout(go, 5));
    await new Promise(requestAnimationFrame);
  };
  const [version, start] = [page().dataset.version, performance.now()];
  document.querySelector(selector).click();
  await until(() => !sending.size);
  const [shown, part] = [performance.now() - start, document.getElementById("side-map")];
  if (document.querySelector(".refused") || page().dataset.version === version) throw new Error("nothing was decided");
  await until(() => !part.isLoading);
  return [shown, performance.now() - start];
}"""
IDLE = "() => all('[data-load]').every(part => part.shownFor && !part.isLoading) && !sending.size && !refreshing"


def write_study(home):
    """Each word covers a connected part of a hidden tree. A source has answered some contexts of some frames."""
    chance, rows = random.Random(0), ["language,lexeme,context,answer"]
    parents = [chance.randrange(max(at - 4, 0), at) if at else 0 for at in range(FRAMES)]
    for word in range(LANGUAGES * WORDS):
        own = {chance.randrange(FRAMES)}
        for _ in range(chance.randrange(2, 10)):
            near = [at for at in range(FRAMES) if parents[at] in own] + [parents[at] for at in sorted(own)]
            own.add(chance.choice(near))
        for frame in (frame for frame in range(FRAMES) if chance.random() < 0.7):
            said = (at for at in range(SIZE) if chance.random() < 0.7)
            rows += [f"Language {word // WORDS},word{word},wet_noun{frame}x{at},{int(frame in own)}" for at in said]
    contexts = (f"frame {frame},wet,noun{frame}x{at}" for frame in range(FRAMES) for at in range(SIZE))
    (home / "q.csv").write_text("\n".join(["frame,predicate,noun", *contexts]), "utf-8")
    (home / "a.csv").write_text("\n".join(rows), "utf-8")
    (home / "s.toml").write_text(
        'field = "wet"\npublished = "a.csv"\n[languages.fi]\nquestionnaire = "q.csv"\n', "utf-8"
    )


def measure(page, address):
    def timed(name, prepare):
        page.goto(address + name)
        found = []
        for at in range(TIMES):
            page.wait_for_function(IDLE)
            found.append(page.evaluate(TIMED, prepare(at)))
        for what, times in zip(("saved and shown", "map follows"), zip(*found, strict=True), strict=True):
            print(f"{name}: {what} in {median(times):.0f} ms (median), {max(times):.0f} ms (slowest of {TIMES})")

    def move(at):
        page.locator(".contexts input").nth(at * 7).check()
        page.select_option("#target", index=FRAMES - at % 5)
        return "#chosen [value=move]"

    timed("review", lambda at: f"[data-key={'yn'[at % 2]}]")
    timed("frames", move)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_study(home := Path(folder))
        command = [sys.executable, "-m", "framekit", "open", "s.toml", "--no-browser"]
        with subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE, text=True) as server:
            try:
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.set_default_timeout(300_000)
                page.goto((address := server.stdout.readline().strip()) + "study")
                page.wait_for_selector("text=Open the report")
                measure(page, address)
            finally:
                server.kill()


if __name__ == "__main__":
    main()
