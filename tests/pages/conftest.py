import shutil
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright


@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    if not (executable_path := shutil.which("chromium")):
        pytest.skip("needs `chromium` on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=executable_path,
            args=["--disable-background-networking", "--disable-component-update"],
        )


@pytest.fixture(scope="package")
def shared_page(browser: Browser) -> Page:
    """One offline tab for all tests, as opening a tab takes longer than most of them."""
    expect.set_options(timeout=30_000)
    return browser.new_page(offline=True)


@pytest.fixture
def page(shared_page: Page) -> Iterator[Page]:
    """A blank page that fails its test on a script error, a console message or a subresource request."""
    shared_page.goto("about:blank")
    shared_page.set_viewport_size({"width": 1280, "height": 720})
    shared_page.emulate_media(media="null")
    errors: list[str] = []
    listeners = {
        "pageerror": lambda error: errors.append(str(error)),
        "console": lambda message: errors.append(message.text),
        "request": lambda request: request.is_navigation_request() or errors.append(request.url),
    }
    for event, listener in listeners.items():
        shared_page.on(event, listener)
    yield shared_page
    for event, listener in listeners.items():
        shared_page.remove_listener(event, listener)
    assert not errors
