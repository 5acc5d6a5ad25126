"""A page that waits for a save to finish must hold nothing that the save needs."""

from threading import Thread

import pytest
from test_swiss_page import start


def fetching(visitor, address, statuses):
    client = visitor.app.test_client()
    statuses.append(client.get(address, follow_redirects=True).status_code)


@pytest.mark.parametrize("address", ["/", "/play", "/files", "/swiss"])
def test_a_waiting_page_does_not_freeze_the_server(visitor, address):
    visitor.design(turnout="8")
    start(visitor, turnout="6")
    statuses = []

    def saving():
        with visitor.jobs.lock:
            waiting = Thread(target=fetching, args=(visitor, address, statuses), daemon=True)
            waiting.start()
            waiting.join(0.3)
            fetching(visitor, address, statuses)
        waiting.join()

    saver = Thread(target=saving, daemon=True)
    saver.start()
    saver.join(60)
    assert statuses == [200, 200]
