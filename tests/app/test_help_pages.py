"""The manual's links, both in the source and as the page serves them."""

import functools
import re
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from clicking import assert_accessible
from markdown_it import MarkdownIt

from movesmith._web.help_page import TOPICS
from movesmith._web.manual import help_address, render

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
PAGES = sorted(DOCS.glob("*.md"))


def parsed(html):
    return BeautifulSoup(html, "lxml")


@functools.cache
def as_written(path):
    """Return a Markdown file as a code host would show it, with its links untouched."""
    return parsed(MarkdownIt().enable("table").render(path.read_text(encoding="utf-8")))


@functools.cache
def anchors_in(path):
    return {heading.anchor for heading in render(path.read_text(encoding="utf-8")).headings}


def links_in(page):
    """Return the page's links and pictures, but not those to other sites."""
    found = [tag.get("href") or tag["src"] for tag in page.select("a[href], img")]
    return [link for link in found if not urlsplit(link).scheme]


@pytest.mark.parametrize(
    "path", [*PAGES, ROOT / "README.md", ROOT / "CHANGELOG.md"], ids=lambda path: path.stem
)
def test_every_link_in_the_source_leads_somewhere(path):
    broken = []
    for link in links_in(as_written(path)):
        name, anchor = urldefrag(link)
        target = path.parent / name if name else path
        if not target.exists() or (anchor and anchor not in anchors_in(target.resolve())):
            broken.append(link)
    assert not broken


def test_the_contents_list_every_page():
    listed = {urldefrag(link).url for link in links_in(as_written(DOCS / "README.md"))}
    assert {path.name for path in PAGES} - listed == {"README.md"}


def test_every_link_on_the_help_pages_leads_somewhere(visitor):
    """Follow each link from the contents onwards, as a browser would."""
    pages, wanted = {}, ["/help"]
    while wanted:
        address, anchor = urldefrag(wanted.pop())
        if address not in pages:
            response = visitor.client.get(address)
            assert response.status_code == 200, address
            if address.endswith(".png"):
                assert (response.mimetype, response.data[1:4]) == ("image/png", b"PNG")
                continue
            article = parsed(response.text).article
            assert not article.select("[style], script"), address  # which the browser would refuse
            pages[address] = {tag["id"] for tag in article.select("[id]")}
            wanted += [urljoin(address, link) for link in links_in(article)]
        assert not anchor or anchor in pages[address], f"{address}#{anchor}"
    assert len(pages) == len(PAGES)


def test_every_picture_is_shown_and_described():
    pictures = [tag for path in [*PAGES, ROOT / "README.md"] for tag in as_written(path)("img")]
    assert {Path(tag["src"]).name for tag in pictures} == {each.name for each in DOCS.glob("*.png")}
    assert [tag["src"] for tag in pictures if not tag.get("alt")] == []


def test_the_directors_pages_have_no_flags_or_commands():
    table = as_written(DOCS / "README.md").find("h2", string="For directors").find_next("table")
    names = links_in(table)
    assert {"first-evening.md", "when-things-go-wrong.md", "glossary.md"} <= set(names)
    for name in names:
        page = as_written(DOCS / name)
        assert not re.findall(r"(?<![\w-])--?[a-z]\S*", page.get_text()), name
        typed = [tag.get_text() for tag in page("code")]
        assert not [each for each in typed if re.match(r"(\$ )?(movesmith|python|pip) ", each)], (
            name
        )


def test_each_screen_leads_to_a_part_of_the_manual_that_exists(visitor):
    assert TOPICS.keys() <= visitor.app.blueprints.keys()
    for link in TOPICS.values():
        name, anchor = urldefrag(link)
        assert anchor in {"", *anchors_in(DOCS / name)}, link
    for address, topic in ("/", "before"), ("/club", "club"), ("/swiss", "swiss"):
        footer = parsed(visitor.get(address).text).footer
        assert links_in(footer) == [help_address(TOPICS[topic]), "/help/glossary"]


@pytest.mark.parametrize("width", [1280, 390])
def test_help_can_be_reached_and_read_in_a_browser(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto("/club")
    with page.expect_navigation():
        page.get_by_role("link", name="Help with this screen").click()
    assert page.locator(":target").inner_text() == "Set up your club"
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
    assert_accessible(page)


@pytest.mark.parametrize(
    "name", ["__init__.py", "../README.md", "..%2FREADME", "..\\README.md", "none"]
)
def test_only_the_manuals_own_files_are_served(visitor, name):
    assert visitor.get(f"/help/{name}").status_code == 404


def test_headings_have_the_anchors_that_a_code_host_gives_them():
    page = render("# The club's `--room`, *again*\n## Limits\n## Limits\n")
    anchors = re.findall(r'id="([^"]*)"', page.html)
    assert anchors == ["the-clubs---room-again", "limits", "limits-1"]


def test_a_link_into_the_source_names_its_file():
    page = render("See [the changes](../CHANGELOG.md#new) and [the pack](pack.md#cards).")
    assert page.html.strip() == (
        "<p>See the changes (CHANGELOG.md in movesmith's source) and "
        '<a href="/help/pack#cards">the pack</a>.</p>'
    )
