"""What every screen must pass, whatever it shows."""

from axe_playwright_python.sync_playwright import Axe

OVERFLOWS = "[...document.querySelectorAll('html, main')].some(e => e.scrollWidth > e.clientWidth)"


def passes_axe(page):
    found = Axe().run(page, options={"runOnly": ["wcag2a", "wcag2aa", "wcag21aa"]})
    assert found.violations_count == 0, found.generate_report()


def expect_usable(*screens):
    for screen in screens:
        screen.page.wait_for_timeout(300)  # A new card has slid in.
        assert not screen.page.evaluate(OVERFLOWS)
        passes_axe(screen.page)
