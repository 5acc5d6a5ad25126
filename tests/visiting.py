"""A visitor to the page who has no browser."""

import html
import io
import json
import re
from datetime import datetime, timedelta

import lxml.html
import pytest
from in_process import ThreadSupervisor
from jinja2 import BytecodeCache
from werkzeug.datastructures import MultiDict

from movesmith._web.application import create_application
from movesmith._web.data_folder import DataFolder
from movesmith._web.request_guard import RequestGuard
from movesmith._web.server_state import ServerState

HOST = "127.0.0.1:8452"
HARD = "/?teams=22&rounds=21&boards_per_round=1&max_boards=24&max_shares=0&source=search"


@pytest.fixture
def visitor(monkeypatch, tmp_path):
    """Each page waits for its answer, which is worked out in this process."""
    monkeypatch.setattr("movesmith._web.answers.QUICK_SECONDS", 120)
    monkeypatch.setattr("movesmith._web.job.Supervisor", ThreadSupervisor)
    opened = Visitor(tmp_path / "data")
    yield opened
    opened.jobs.abandon()


@pytest.fixture
def days_pass(monkeypatch):
    """Give a function that puts the evenings' clock forward by so many days."""

    def put_forward(days):
        class Later(datetime):
            @classmethod
            def now(cls, zone=None):
                return datetime.now(zone) + timedelta(days=days)

        monkeypatch.setattr("movesmith._web.tonight.game.datetime", Later)

    return put_forward


@pytest.fixture
def hasty(monkeypatch, tmp_path):
    """No page waits for its answer, and each job has a real child process."""
    monkeypatch.setattr("movesmith._web.answers.QUICK_SECONDS", 0)
    opened = Visitor(tmp_path / "data")
    yield opened
    opened.jobs.abandon()


class CompiledTemplates(BytecodeCache):
    """Every test has an application of its own, but the templates need compiling only once."""

    def __init__(self):
        self._compiled = {}

    def load_bytecode(self, bucket):
        bucket.code = self._compiled.get(bucket.key)

    def dump_bytecode(self, bucket):
        self._compiled[bucket.key] = bucket.code


COMPILED = CompiledTemplates()


class Visitor:
    def __init__(self, folder, port=8452):
        self.folder = folder
        self._port = port
        self._start()

    def _start(self):
        self.state = ServerState(DataFolder(self.folder))
        self.jobs = self.state.jobs
        guard = RequestGuard("127.0.0.1", "127.0.0.1", self._port)
        self.app = create_application(guard, self.state)
        self.app.config.update(SERVER_NAME=f"127.0.0.1:{self._port}", TESTING=True)
        self.app.jinja_env.bytecode_cache = COMPILED
        self.client = self.app.test_client()

    def restart(self):
        """Start again, with nothing but what is on the disk."""
        self.jobs.abandon()
        self._start()
        self.jobs.resume()

    def get(self, address, **options):
        return self.client.get(address, follow_redirects=True, **options)

    def post(self, address, **form):
        return self.client.post(address, data=form, follow_redirects=True)

    def check(self, content, name="a.txt", **form):
        return self.post("/check", file=(io.BytesIO(content), name), **form)

    def press(self, page, button):
        """Send the form that has the button with this id, or these words, as a browser would."""
        found = tree(page).xpath("//button[@id=$it or normalize-space()=$it]", it=button)
        assert found, f"there is no button {button!r} in: {words(page)}"
        form = next(found[0].iterancestors("form"))
        sent = form.form_values()
        if found[0].get("name"):
            sent.append((found[0].get("name"), found[0].get("value", "")))
        address = found[0].get("formaction") or form.action or page.request.path
        return self.client.post(address, data=MultiDict(sent), follow_redirects=True)

    def agree(self, question):
        """Say yes on the page that asks "Are you sure?"."""
        assert question.status_code == 409, words(question)
        return self.press(question, tree(question).xpath("//button[@name='agreed']/@value")[0])

    def design(self, page=None, **changed):
        """Change these of an evening's boxes, on that page or on a new Before play.

        The event is for pairs unless `entrants` or the club says otherwise.
        """
        form = tree(page or self.get("/")).get_element_by_id("settings")
        seen = json.loads(form.fields["seen"])
        assert changed.keys() <= seen.keys(), f"that page cannot change {changed.keys() - seen}"
        seen = json.dumps({name: seen[name] for name in changed})
        return self.post(form.action, seen=seen, screen=form.fields["screen"], **changed)

    def paperwork(self, **changed):
        """Change these of the boxes on tonight's Files."""
        return self.design(self.get("/files"), **changed)

    def mishap(self, kind, **typed):
        """Send tonight's form for that kind of mishap, with these of its boxes changed."""
        page = self.get(f"/play/mishaps/{kind}")
        address = tree(page).get_element_by_id("mishap").action
        return self.post(address, **boxes(page, "mishap") | typed)

    def file(self, page, format, **form):
        """Download the movement on that page. On an evening's screen, it is the plan in force."""
        return self.post(action(page, "file"), format=format, **form)

    def saved(self, page=None, **form):
        """Download as JSON the movement on that page, or else tonight's, and return it."""
        return json.loads(self.file(page or self.get("/"), "json", **form).text)


def tree(page):
    return lxml.html.fromstring(page.text)


def evening_of(page):
    """Return the key of the evening that a screen shows."""
    return re.search(r"evening=([\w-]+)", tree(page).get_element_by_id("live").get("hx-get"))[1]


def boxes(page, form):
    """Return what a browser would send for the form."""
    return dict(tree(page).get_element_by_id(form).form_values())


def numbers(movement):
    """Return each name in a movement's JSON with its number, such as "3" or "NS3"."""
    named = (each for each in movement["entrants"] if each.get("name"))
    return {each["name"]: f"{each.get('direction') or ''}{each['number']}" for each in named}


def here(response):
    return response.request.full_path


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def problem(response):
    return html.unescape(re.search(r'role="alert"[^>]*>([^<]*)', response.text)[1])


def action(response, name):
    return re.search(rf'action="([^"]*/{name})"', response.text)[1]


def link(response, label):
    return html.unescape(re.search(rf'href="([^"#]*)[^>]*>{label}', response.text)[1])
