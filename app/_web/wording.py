"""Messages name the command line's options; the page calls each by the label of its box."""

import re

from movesmith._web.fields import FIELDS

# Where a message sends its reader to a command, the same way out on the page.
PHRASES = {
    "give the turnout with one of --teams and --pairs, as in --teams 12": (
        "give the number of teams or of pairs"
    ),
    "Add --kind teams or --kind pairs": "Choose which under --kind",
    "add --allow rematch": "tick --allow",
    "use `cards` with": "make it again with",
    "Leave it out, and `verify` shows them numbered": "Leave it out to see them numbered",
    "; `verify --format json` lists who never meet": "",
    "`design` can make": "The Design page can make",
    "that `design -o` wrote": "that movesmith saved",
}
_CHOICES = "|".join(
    re.escape(choice) for field in FIELDS.values() for choice in field.choices if choice
)
_VALUE = rf"(?:at:|grid:|\d)[\w.,:+/-]*(?<![.,:])|(?:{_CHOICES})(?![\w-])"
_OPTION = re.compile(rf"(?<![^\s(])--(?P<name>[a-z][a-z-]*)(?: (?P<value>{_VALUE}))?")
_ASIDE = re.compile(r" \(--[a-z-]+(?: [^\s()]+)?\)")  # which only repeats what was said in words
_FAMILY_KEYS = re.compile(r"Choose from [a-z, -]+\.$")


def said(message: str) -> str:
    for phrase, instead in PHRASES.items():
        message = message.replace(phrase, instead)
    message = _FAMILY_KEYS.sub("Choose another.", _ASIDE.sub("", message))
    return _OPTION.sub(_labelled, message)


def opening(message: str) -> str:
    """Fit to begin a paragraph. A file's name keeps its own letters."""
    text = said(message)
    return text[0].upper() + text[1:] if re.match(r"[a-z]+ (?!.*\.\w+[:,] )", text) else text


def fields_named(message: str) -> list[str]:
    return [_name(match) for match in _OPTION.finditer(message)]


def _name(match: re.Match[str]) -> str:
    return match["name"].replace("-", "_")


def _labelled(match: re.Match[str]) -> str:
    if not (field := FIELDS.get(_name(match))):
        return match[0]
    value = f": {field.shown(match['value'])}" if match["value"] else ""
    return f"\N{LEFT DOUBLE QUOTATION MARK}{field.label}{value}\N{RIGHT DOUBLE QUOTATION MARK}"
