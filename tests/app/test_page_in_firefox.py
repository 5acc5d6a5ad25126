"""A director's week, in a second browser."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")
ONCE_PAINTED = """
const paint = () => requestAnimationFrame(() => requestAnimationFrame(arguments[0]));
document.readyState === "complete" ? paint() : addEventListener("load", paint);
"""

pytestmark = pytest.mark.skipif(not (FIREFOX and DRIVER), reason="needs Firefox and geckodriver")


@pytest.fixture
def firefox(tmp_path):
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    for argument in "--headless", "--width=1200", "--height=1000":
        options.add_argument(argument)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    options.set_preference("pdfjs.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:
        driver.implicitly_wait(60)
        yield driver


def test_from_the_clubs_settings_to_the_pack_and_a_restart(firefox, served, tmp_path):
    def painted(element):
        """A click on a page that is still loading is lost."""
        firefox.execute_async_script(ONCE_PAINTED)
        return element

    def find(selector):
        return painted(firefox.find_element(By.CSS_SELECTOR, selector))

    def saying(words, tag="*"):
        return painted(firefox.find_element(By.XPATH, f'//{tag}[contains(text(), "{words}")]'))

    served.kill()
    shutil.rmtree(served.data / "evenings", ignore_errors=True)  # which other tests have left
    served.start()
    firefox.get(f"{served.address}club")
    find("#club-club").send_keys("Ashby BC")
    find("#club-room").send_keys("One line")
    find("#club-start").send_keys("19:15", Keys.ENTER)
    find(".note[role=status] a").click()
    find("[name=entrants][value=teams]").click()
    find("#turnout").send_keys("5", Keys.ENTER)
    saying("start at 19:15")
    saying("Who is playing?").click()
    find("#names").send_keys("2 Kites")
    firefox.refresh()
    saying("1 name", "span")
    find("#print").click()
    WebDriverWait(firefox, 60).until(
        lambda _: any(e.stat().st_size for e in tmp_path.glob("*.pdf"))
    )

    firefox.get(f"{served.address}room")
    saying("Move tables", "button").click()
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", find("#plan"))
    webdriver.ActionChains(firefox).drag_and_drop(find("#table-0"), find("#table-2")).perform()
    saying("The tables were moved")
    served.kill()
    served.start()
    firefox.get(f"{served.address}room")
    saying("Team 2: Kites", "option")
    assert find("#table-0").get_attribute("data-x") == "2.0"
    find("#undo").click()
    find("#table-0[data-x='0.0']")
