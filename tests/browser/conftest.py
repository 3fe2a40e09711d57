import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import FLAGS, Screens, find_chromium
from tests.support.server import Server

NO_CHROMIUM = "No Chromium was found. Install one (`uv run playwright install chromium`), or set CHROMIUM to its path."


# Playwright's event loop would stand in the way of other tests' own, so it does not outlive this folder's tests.
@pytest.fixture(scope="package")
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


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """Each test opens tables of its own, so one server does for all. Its dice begin anew for each."""
    if shared_server.process.poll() is not None:
        shared_server.start()
    shared_server.load_dice([], anew=True)
    yield shared_server
    assert "Traceback" not in shared_server.output, shared_server.output
