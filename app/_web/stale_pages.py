"""Keep a page that is out of date from undoing a later change, unless the director agrees.

A form that is saved as it is typed has a box named `seen`, with the values that its page last had
from the server. So only what was really changed on that page is taken from it.
"""

import json

from flask import render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web import fields
from movesmith._web.fields import Values
from movesmith.models.errors import InputError
from movesmith.models.words import listed

LONGEST_SHOWN = 200  # characters of a value that was typed elsewhere


class NeedsConsentError(Exception):
    """The request is not carried out until the director has answered a question."""

    def __init__(self, question: str, yes: str, back: str, no: str) -> None:
        super().__init__(question)
        self.question, self.yes, self.back, self.no = question, yes, back, no


def ask_first(question: str, yes: str, *, back: str, no: str = "No, leave it as it is") -> None:
    """Stop this request to ask the director, unless it has been sent again with the answer."""
    if yes not in request.form.getlist("agreed"):
        raise NeedsConsentError(question, yes, back, no)


def page_that_asks(asked: NeedsConsentError) -> ResponseReturnValue:
    """Return the question, with a button that sends the same form again."""
    return render_template("ask.html", asked=asked, sent=request.form.items(multi=True)), 409


def typed(name: str) -> str:
    """Return what the form has in a box. The ticks that share a name give a line each."""
    text = "\n".join(filter(None, request.form.getlist(name))).replace("\r\n", "\n")
    # A sheet may begin with an empty cell, or with a blank line that its line numbers count.
    return text.rstrip() if "\n" in text.rstrip() else text.strip()


def changes_typed(current: Values, labels: Values | None = None, *, back: str) -> Values:
    """Return the boxes that were changed on the page that sent this form.

    `current` has every box that the form may change. The director is asked about any that has also
    been changed elsewhere, by its name in `labels` or else by its usual one.
    """
    try:
        seen = dict(json.loads(request.form.get("seen", "{}")))
    except (ValueError, TypeError):
        raise InputError("the form could not be read. Reload the page, and try again.") from None
    sent = {name: typed(name) for name in seen if name in current}
    changes = {name: text for name, text in sent.items() if text not in (seen[name], current[name])}
    clashes = [
        f"{(labels or {}).get(name) or fields.FIELDS[name].label} is now "
        + (f"\u201c{current[name][:LONGEST_SHOWN]}\u201d" if current[name] else "empty")
        for name in changes
        if current[name] != seen[name]
    ]
    if clashes:
        question = f"This was changed on another page meanwhile. {listed(clashes)}."
        ask_first(question, "Replace it with what I typed", back=back)
    return changes
