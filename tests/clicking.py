"""Fixtures and steps for the tests that use Chromium.

Most get their `page` from a server in this process, which is quick. Those that need a server of its
own, to kill it or to try what users install, use `installed_page`.
"""

import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

PATIENCE = 60_000  # milliseconds
TABLET = {"width": 820, "height": 1100}
LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 800}
# Only the violations are brought back, as the rest of axe's report takes longer than its checks.
RUN_AXE = """axe.run({resultTypes: ["violations"]}).then((report) =>
    report.violations.map((rule) => [rule.help, ...rule.nodes.map((node) => node.html)]))"""


@pytest.fixture(scope="session")
def served(wheel, tmp_path_factory):
    """Run `movesmith serve` from a wheel that is installed outside the checkout."""
    from browser import serving

    folder = tmp_path_factory.mktemp("installed")
    options = "--no-deps", "--no-index", "--no-compile", "--target", folder
    command = sys.executable, "-m", "pip", "install", *options, wheel
    subprocess.run(command, check=True, capture_output=True)
    where = sys.executable, "-c", "import movesmith; print(movesmith.__file__)"
    assert str(folder) in subprocess.check_output(where, cwd=folder, text=True)
    with serving(folder) as running:
        yield running


@pytest.fixture(scope="session")
def local_server():
    """Listen in this process. Each test gives the server an application of its own."""
    from werkzeug.serving import make_server

    server = make_server("127.0.0.1", 0, None, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()


@pytest.fixture(scope="session")
def address(local_server):
    return f"http://127.0.0.1:{local_server.port}/"


@pytest.fixture(scope="session")
def chromium():
    import browser
    from playwright.sync_api import expect

    if not browser.chromium():
        pytest.skip("Chromium is not on PATH, or in $CHROMIUM")
    expect.set_options(timeout=PATIENCE)
    with browser.browser() as running:
        yield running


@pytest.fixture(scope="session")
def shared_tab(chromium, address):
    with tablet(chromium, address) as tab:
        yield tab


@pytest.fixture
def site(local_server, monkeypatch, tmp_path):
    """Give a visitor to the server that `page` sees, for setting the scene or restarting it."""
    from in_process import ThreadSupervisor
    from visiting import Visitor

    monkeypatch.setattr("movesmith._web.job.Supervisor", ThreadSupervisor)
    site = Visitor(tmp_path / "data", local_server.port)
    site.app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600  # so that the scripts are fetched once
    local_server.app = lambda *request: site.app(*request)  # which a restart replaces
    yield site
    site.jobs.abandon()


@pytest.fixture
def page(shared_tab, site):
    """Give the shared tab, with an empty data folder behind it."""
    page, wrong = shared_tab
    wrong.clear()
    yield page
    for other in page.context.pages[1:]:
        other.close()
    page.goto("about:blank")
    page.set_viewport_size(TABLET)
    page.emulate_media(media="screen")
    assert not wrong


@pytest.fixture
def installed_page(chromium, served):
    with tablet(chromium, served.address) as (page, wrong):
        yield page
    assert not wrong


@contextmanager
def tablet(chromium, address):
    """Open a tab, and list what goes wrong: a script error, a dialog, or a request elsewhere."""
    wrong = []

    def on_dialog(dialog):
        wrong.append(dialog.message)
        dialog.dismiss()

    def on_console(message):
        if "Security Policy" in message.text:
            wrong.append(message.text)

    def on_request(request):
        if address not in request.url:
            wrong.append(request.url)

    with chromium.new_context(base_url=address, viewport=TABLET, has_touch=True) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: wrong.append(error))
        page.on("dialog", on_dialog)
        page.on("console", on_console)
        page.on("request", on_request)
        yield page, wrong


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def follow(page, name):
    """Press a button that leads to another page, and wait for that page's scripts."""
    with page.expect_navigation():
        button(page, name).click()


def box(page, name):
    """Return the control with this name, having opened whatever it is folded away in."""
    found = page.locator(f"[name={name}]").first
    found.evaluate("box => box.closest('details')?.setAttribute('open', '')")
    return found


def fill_in(page, **boxes):
    """Type in an evening's boxes, and wait until all is saved and the screen has followed."""
    for name, text in boxes.items():
        control = box(page, name)
        kind = control.evaluate("box => box.type")
        if kind == "radio":
            page.locator(f"[name={name}][value={text}]").check()
        elif kind == "checkbox":
            control.set_checked(bool(text))
        elif kind == "select-one":
            control.select_option(text)
        else:
            control.fill(str(text))
    settle(page)


def settle(page):
    """Wait until what was typed is saved, and the screen shows its answer."""
    page.evaluate("import('/static/saving.js').then((saving) => saving.save())")
    page.locator("#live:not(.stale, .htmx-request):not([hx-trigger*='500ms'])").wait_for()


def design(page, turnout, entrants="pairs", **boxes):
    """Give tonight's turnout and any limits on Before play, and wait for the answer."""
    page.goto("/")
    fill_in(page, entrants=entrants, **boxes, turnout=turnout)


def add_wish(page, kind, *choices):
    """Press the button that adds that kind of wish, and choose its parts by their words."""
    box(page, "stationary")
    follow(page, kind)
    list_boxes = page.locator(".wish").last.locator("select").all()
    for list_box, words in zip(list_boxes, choices, strict=False):
        list_box.select_option(label=words)
    settle(page)


def heading(page, name):
    return page.get_by_role("heading", name=name).first


def table(page, number):
    return page.locator(f"#table-{number - 1}")


def downloaded(page, name, folder):
    with page.expect_download() as download:
        button(page, name).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def pasted(page, text):
    page.goto("/check")
    page.get_by_label("Paste the movement here").fill(text)
    follow(page, "Check")


def assert_accessible(page):
    from axe_playwright_python.sync_playwright import Axe

    page.evaluate(Axe().axe_script)
    assert page.evaluate(RUN_AXE) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
