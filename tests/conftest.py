import os

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

pytest.register_assert_rewrite("tests.support", "tests.released.frozen")

from tests.support.browser import FLAGS, Screens, find_chromium  # noqa: E402
from tests.support.client import Site  # noqa: E402
from tests.support.server import Server  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

NO_CHROMIUM = "No Chromium was found. Install one (`uv run playwright install chromium`), or set CHROMIUM to its path."


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "site") as site:
        yield site


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "server") as server:
        yield server


# Playwright's event loop would stand in the way of other tests' own, so it does not outlive the module.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if (path := find_chromium(playwright)) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def screens(browser):
    screens = Screens(browser)
    yield screens
    screens.close()
    assert not screens.errors
