"""Run the manual's examples, so that they cannot go stale.

The blocks of a page are taken in order, in a fresh folder.

- In an `sh` block, each line that begins `movesmith ` is run. It must exit 0, unless it ends with
  a comment such as `# exits 1`. It may end with `> FILE`, but may use no more of the shell.
- In a `console` block, `$ movesmith ...` is run likewise, and the lines below it must appear in
  its output. `...` stands for anything, and the places where lines are wrapped do not matter.
- A `python` block is run, and the blocks of one page share their names.
- A block after `<!-- file: NAME -->` is written to that file.
- A block after `<!-- not run: THE REASON -->` is not run, but its commands must still parse.
- A `text` block holds a synopsis or some output. A command in any other block is an error.
"""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

import click
import pytest
from markdown_it import MarkdownIt

from movesmith import _cli

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCRIPTS = [ROOT / "run.py", *ROOT.glob("tools/*.py"), *ROOT.glob("benchmarks/*.py")]
OTHER_PROGRAMS = ("pip ", "pytest ", "git ", "ruff ", "mypy ", "micromamba ", "python -m ")

MARKDOWN = MarkdownIt("commonmark").enable("table")
NOTE = re.compile(r"<!--\s*(file|not run):\s*(\S.*?)\s*-->", re.DOTALL)  # <!-- file: a.csv -->
COMMAND = re.compile(rf"\bmovesmith +(-|({'|'.join(_cli.COMMAND_MODULES)})\b)")  # movesmith cards
EXIT_CODE = re.compile(r"#.*\bexits (\d+)")  # movesmith verify bad.csv  # exits 1
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z0-9-]*")  # --max-boards

for_each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Block(NamedTuple):
    """This is a block of code, with what the comment before it says."""

    line: int
    language: str
    text: str
    file: str | None
    is_run: bool


def blocks_of(markdown):
    """Yield the fenced and the indented blocks of a page."""
    notes = {}
    for token in MARKDOWN.parse(markdown):
        if token.type == "html_block":
            notes = dict(NOTE.findall(token.content))
            continue
        if token.type in ("fence", "code_block"):
            line, language = token.map[0] + 1, token.info.strip()
            yield Block(line, language, token.content, notes.get("file"), "not run" not in notes)
        notes = {}


def commands_of(block):
    """Return each command of a block, with the text that it should print."""
    lines = block.text.replace("\\\n", " ").splitlines()
    if block.language == "text":
        typed = [line for line in lines if line.lstrip().startswith("$ movesmith")]
        assert not typed, f"put this in a console block: {typed[0]}"
        return []
    if block.language == "console":
        assert lines[0].startswith("$ "), "a console block begins with a command, after `$ `"
        parts = re.split(r"^\$ ", "\n".join(lines), flags=re.MULTILINE)[1:]
        examples = [part.partition("\n")[::2] for part in parts]
    else:
        examples = [(line.strip(), "") for line in lines if not line.lstrip().startswith("#")]

    commands = []
    for line, printed in examples:
        if line.startswith("movesmith ") and block.language in ("sh", "console"):
            commands.append((line, printed))
        elif block.is_run:
            assert not COMMAND.search(line), f"cannot tell how to run this: {line}"
    return commands


def words_of(line):
    """Return a command's arguments, and the file to which `>` sends its output, if any."""
    words = shlex.split(line, comments=True)[1:]
    file = None
    if words[-2:-1] == [">"]:
        *words, _, file = words
    assert not {"|", "<", ">", "&&", "||", "&"} & set(words), f"this needs a shell: {line}"
    return words, file


def require_parsed(line):
    """Parse a command's flags without running it."""
    name, *arguments = _cli._join_split_values(words_of(line)[0])
    command = _cli.cli.get_command(None, name)
    assert command, f"there is no such command: {line}"
    try:
        command.make_context(name, arguments)
    except click.UsageError as error:
        raise AssertionError(f"{line}: {error.format_message()}") from error


def appears_in(output, expected):
    """Say whether the pieces between the dots are all in the output, in order, as whole words."""
    rest = f" {' '.join(output.split())} "
    for piece in expected.split("..."):
        words = " ".join(piece.split())
        found = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", rest)
        if not found:
            return False
        rest = rest[found.end() :] if words else rest
    return True


def would_run_on(words):
    """Say whether a command is the server, or a whole suite of the benchmark."""
    if {"--help", "--rows", "--dimacs"} & set(words):
        return False
    if words[0] == "benchmark":
        return not any(word.endswith(".csv") for word in words)
    return words[0] == "serve"


def run_command(line, expected, capsys):
    words, file = words_of(line)
    assert not would_run_on(words), f"mark this with <!-- not run: ... -->: {line}"
    capsys.readouterr()
    code = _cli.run(words)
    out, err = (stream.decode("utf-8", "replace") for stream in capsys.readouterr())
    stated = EXIT_CODE.search(line)
    assert code == (int(stated[1]) if stated else 0), f"{line}\nexited {code}:\n{out}{err}"
    is_shown = appears_in(out + err, expected) or appears_in(err + out, expected)
    assert is_shown, f"{line}\nshould print:\n{expected}\nbut printed:\n{out}{err}"
    if file:
        Path(file).write_text(out, encoding="utf-8")


def run_block(block, names, capsys):
    if block.file:
        Path(block.file).parent.mkdir(parents=True, exist_ok=True)
        Path(block.file).write_text(block.text, encoding="utf-8")
    if block.language == "python":
        code = compile(block.text, f"the block on line {block.line}", "exec")
        if block.is_run:
            exec(code, names)
    elif not block.file:
        for line, expected in commands_of(block):
            if block.is_run:
                run_command(line, expected, capsys)
            else:
                require_parsed(line)


@pytest.fixture
def run_page(tmp_path, monkeypatch, capsysbinary):
    """Give a function that runs the examples in some Markdown, in a fresh folder."""
    monkeypatch.chdir(tmp_path)

    def run(markdown):
        names = {"__name__": "manual"}
        for block in blocks_of(markdown):
            try:
                run_block(block, names, capsysbinary)
            except Exception as error:
                error.add_note(f"This is in the block on line {block.line} of the page.")
                raise

    return run


@pytest.fixture(scope="module")
def known_flags():
    """Return the flags of every command, and those that the scripts declare."""
    flags = {"--help", "--version"}
    for name in _cli.COMMAND_MODULES:
        for option in _cli.cli.get_command(None, name).params:
            flags.update(option.opts, option.secondary_opts)
    for script in SCRIPTS:
        source = script.read_text(encoding="utf-8")
        flags.update(re.findall(rf'add_argument\(\s*(?:"-\w", )?"({FLAG.pattern})"', source))
    return flags


def flags_in(markdown):
    """Return the flags that a page mentions in backticks or in a synopsis."""
    mentions = []
    for token in MARKDOWN.parse(markdown):
        mentions += [each.content for each in token.children or [] if each.type == "code_inline"]
    for block in blocks_of(markdown):
        if block.language == "text" and block.text.startswith("movesmith "):
            mentions.append(block.text)
    ours = [each for each in mentions if not each.startswith(OTHER_PROGRAMS)]
    return set(FLAG.findall(" ".join(ours)))


@for_each_page
def test_the_examples_on_a_page_run(page, run_page):
    run_page(page.read_text(encoding="utf-8"))


@for_each_page
def test_the_flags_on_a_page_exist(page, known_flags):
    assert flags_in(page.read_text(encoding="utf-8")) - known_flags == set()


def fenced(language, *lines):
    return "\n".join([f"```{language}", *lines, "```", ""])


FIVE = "movesmith design --teams 5"
NOT_RUN = "<!-- not run: it is slow -->\n"


def test_each_kind_of_block_is_run(run_page):
    run_page(
        "<!-- file: room.csv -->\n"
        + fenced("csv", "table,x,y", "1,0,0", "2,1,0", "3,2,0")
        + fenced("sh", "movesmith design --teams 3 \\", "  --room room.csv --format json > a.json")
        + fenced("sh", "movesmith design --teams 1  # exits 2")
        + fenced("console", f"$ {FIVE}", "American Whist", "for 5 teams", "...", "Set-out")
        + fenced("python", "import movesmith", "[three] = movesmith.read('a.json')")
        + fenced("python", "movesmith.write(three, 'b.csv')")
        + NOT_RUN
        + fenced("sh", f"{FIVE} -o c.json")
    )
    assert {path.name for path in Path().iterdir()} == {"room.csv", "a.json", "b.csv"}


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        (fenced("sh", "movesmith design --teams 1"), "exited 2"),
        (fenced("sh", f"{FIVE}  # exits 1"), "exited 0"),
        (fenced("console", f"$ {FIVE}", "American Whist for 7 teams"), "should print"),
        (fenced("console", f"$ {FIVE}", "Set-out", "...", "Whist for 5 teams"), "should print"),
        (fenced("python", "assert False, 'stale'"), "stale"),
        (fenced("", FIVE), "cannot tell"),
        (fenced("bash", FIVE), "cannot tell"),
        (f"    {FIVE}", "cannot tell"),
        (fenced("sh", f"$ {FIVE}"), "cannot tell"),
        (fenced("console", FIVE), "begins with a command"),
        (fenced("text", f"$ {FIVE}"), "console block"),
        (fenced("sh", f"{FIVE} | head"), "needs a shell"),
        (fenced("sh", "movesmith benchmark --suite hard"), "not run"),
        (NOT_RUN + fenced("sh", f"{FIVE} --colour red"), "--colour"),
    ],
)
def test_a_stale_or_unclear_example_fails(markdown, complaint, run_page):
    with pytest.raises(AssertionError, match=complaint):
        run_page(markdown)


def test_a_flag_that_does_not_exist_is_noticed(known_flags):
    markdown = "Give `--teams 5 --colour red`, or `--every 5`.\n\n| a |\n|---|\n| `--size` |"
    assert flags_in(markdown) - known_flags == {"--colour", "--size"}
