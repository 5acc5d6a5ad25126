"""However a file is damaged, it gives movements or one clear error."""

import re
from random import Random

import pytest
from builders import cards, encode, listing, mitchell, named, whist
from test_other_formats import ASC, WHIST_3, jeanie
from test_words import USUAL, WHIST, call_table, with_footer

from movesmith import InputError, verify
from movesmith.formats.hints import Hints
from movesmith.formats.reading import read_content

SAMPLES = {
    "ebuscore": WHIST_3 * 2,
    "asc": ASC + "# boards per round: 2\n# EW numbers are raised by: 1\n",
    "jeanie": jeanie(mitchell(3), switched=3),
    "bridgemate": "Section,Table,Round,NSPair,EWPair,LowBoard,HighBoard,CustomBoards\n"
    '1,1,1,1,1,1,2,\n1,2,1,2,2,3,4,"3,4"\n',
    "csv": encode(whist(3), "csv").decode(),
    "json": encode(whist(3), "json").decode(),
    "cards": "3 teams\n" + cards(whist(3)) + listing(whist(3)),
    "footer": with_footer("EW down 2 (table 1) except after round 3 when they skip to table 1"),
    "grid": "Round Table 1 boards 1-3 Table 2\nNS EW NS EW\n1 1-2 3-4 (1)\n2 A1 B2 B1 A2 (1)\n",
    "words": WHIST + USUAL + "Tables 1 and 7 share. Stand between tables 3 and 4.",
    "calls": call_table(),
    "thurner": encode(named("thurner", 6), "text").decode().partition("Schedule")[0],
    "stagger": encode(named("stagger", 4, copies=2), "text").decode(),
}
PIECES = [
    *(
        "0",
        "1",
        "2",
        "7",
        "-1",
        "64",
        "200",
        "999",
        "9" * 5000,
        "3.5",
        "²",
        "٣",
        "3-Apr",
        "9-1",
        "É",
    ),
    *("", " ", "\n", "\t", ",", '"', "#", "-", "(", "A", "up", "bye", "table", "round", "but"),
]


def damaged(text, random):
    tokens = re.findall(r"\w+|\W", text)
    for _ in range(random.randint(1, 3)):
        numbers = [index for index, token in enumerate(tokens) if token.isdecimal()]
        at = (
            random.choice(numbers or [0])
            if random.random() < 0.5
            else random.randint(0, len(tokens))
        )
        source = random.randint(0, len(tokens))
        new = [random.choice(PIECES)] if random.random() < 0.8 else tokens[source : source + 12]
        tokens[at : at + random.choice((0, 1, 1, 1, 9))] = new
    return "".join(tokens).encode()


def is_read(content):
    try:
        entries = read_content(content, Hints())
    except InputError as error:
        assert 20 < len(str(error)) < 600 and "\n" not in str(error)
        return False
    return all(not each.movement or verify(each.movement).facts.rounds for each in entries)


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_text(name):
    random = Random(name)
    assert is_read(SAMPLES[name].encode())
    assert {is_read(damaged(SAMPLES[name], random)) for _ in range(80)} == {True, False}


def test_damaged_workbooks():
    random, whole = Random(1), encode(whist(3), "xlsx")
    cuts = (random.randrange(4, len(whole)) for _ in range(20))
    assert not all([is_read(whole[:at] + random.randbytes(2) + whole[at + 2 :]) for at in cuts])  # noqa: C419
