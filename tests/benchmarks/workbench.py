"""How soon does the workbench show a decision, and how soon does the map follow?

A study of 200 contexts in 25 frames and 40 lexemes, with half of its cells unknown, is opened by `framekit open` and
worked on in Chromium. The times run from the key or the click to the next frame that the browser paints with the
result. The decision is on the disk before the server answers. On a busy machine, go by the processor times.
"""

import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

FRAMES, SIZE, LANGUAGES, WORDS, TIMES = 25, 8, 10, 4, 15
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


def processor_time():
    """Return the milliseconds that the server and the browser have used, without the study's background run."""
    own = [one for one in psutil.Process().children(recursive=True) if "multiprocessing" not in " ".join(one.cmdline())]
    return 1000 * sum(sum(one.cpu_times()[:2]) for one in own if one.name() != "node")


def measure(page, address):
    def timed(name, prepare):
        page.goto(address + name)
        found = []
        for at in range(2 * TIMES):
            page.wait_for_function(IDLE, polling=100)
            if at == TIMES:
                # To count the decision's processor time alone, the map is no longer fetched.
                page.evaluate("() => { load = refresh = () => {}; }")
            selector, before = prepare(at), processor_time()
            found.append([*page.evaluate(TIMED, selector), processor_time() - before])
        shown, followed, used = zip(*found[:TIMES], strict=True)
        for what, clock, cpu in (("shown", shown, [one[2] for one in found[TIMES:]]), ("map", followed, used)):
            print(f"{name}, {what}: clock {median(clock):.0f} ms (slowest {max(clock):.0f}), CPU {median(cpu):.0f} ms")

    def move(at):
        page.locator(".contexts input").nth(at * 5).check()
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
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=["--disable-gpu"]
                ).new_page()
                page.set_default_timeout(300_000)
                page.goto((address := server.stdout.readline().strip()) + "study")
                page.wait_for_selector("text=Open the report")
                measure(page, address)
            finally:
                server.kill()


if __name__ == "__main__":
    main()
