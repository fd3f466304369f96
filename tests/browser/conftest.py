"""Headless Chromium for the pages that framekit writes. They must work offline and without a console error."""

import shutil

import pytest

_QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
_LOCAL = ("file:", "data:", "blob:", "about:")
_SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True},
}


@pytest.fixture(scope="session")
def browser():
    """Chromium from PATH. Tests that use it are skipped where it or Playwright is absent."""
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        pytest.skip("chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=_QUIET)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """``visit(served, page, screen)`` opens a page of a workbench, which must ask for nothing outside its address."""
    contexts, faults = [], []

    def open_address(served, name="", screen="desktop"):
        contexts.append(context := browser.new_context(**_SCREENS[screen]))
        context.set_default_timeout(30_000)
        own = (served.address, "data:", "blob:")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        # A refusal is shown in the page, and Chromium logs its status.
        context.on("console", lambda said: said.type == "error" and "400" not in said.text and faults.append(said.text))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        (page := context.new_page()).goto(served.address + name)
        return page

    yield open_address
    for context in contexts:
        context.close()
    assert not faults, faults


@pytest.fixture(scope="session")
def barriers():
    """``barriers(page)`` lists what axe-core finds against accessibility."""
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    return lambda page: [
        (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
        for fault in axe.run(page).response["violations"]
    ]


@pytest.fixture
def open_page(browser):
    """``open_page(path, screen="desktop" or "phone")`` opens a file in a new tab and returns Playwright's page.

    A test's tabs of one screen share their storage. A console error, an uncaught exception, or a request for anything
    but the file itself fails the test.
    """
    contexts, faults, opened = {}, [], set()

    def check(request):
        outside = not request.url.startswith(_LOCAL)
        if outside or (request.url.startswith("file:") and request.url.partition("#")[0] not in opened):
            faults.append(f"request: {request.url}")

    def open_file(path, screen="desktop"):
        if screen not in contexts:
            context = contexts[screen] = browser.new_context(offline=True, **_SCREENS[screen])
            context.set_default_timeout(15_000)
            context.on("request", check)
            context.on("console", lambda message: message.type == "error" and faults.append(message.text))
            context.on("weberror", lambda error: faults.append(str(error.error)))
        opened.add(path.resolve().as_uri())
        page = contexts[screen].new_page()
        page.goto(path.resolve().as_uri())
        return page

    yield open_file
    for context in contexts.values():
        context.close()
    assert not faults, faults
