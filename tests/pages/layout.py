"""Layout checks that both pages need."""

from playwright.sync_api import Page

A4_CONTENT_WIDTH = 688  # CSS pixels: 210 mm less two margins of 14 mm

_FIND_CLIPPED_ELEMENTS = """() => [...document.body.querySelectorAll("*")]
  .filter((element) => element.checkVisibility() && !element.closest("svg *"))
  .filter((element) => {
    const hasOverflow = getComputedStyle(element).overflowX !== "visible"
      && element.scrollWidth > element.clientWidth + 1;
    return hasOverflow || element.getBoundingClientRect().right > innerWidth + 1;
  })
  .map((element) => element.outerHTML.slice(0, 120))"""


def emulate_a4_print(page: Page) -> None:
    page.set_viewport_size({"width": A4_CONTENT_WIDTH, "height": 1000})
    page.emulate_media(media="print")


def find_clipped_elements(page: Page) -> list[str]:
    """Return the visible elements that clip their content or extend past the viewport's right edge."""
    return page.evaluate(_FIND_CLIPPED_ELEMENTS)
