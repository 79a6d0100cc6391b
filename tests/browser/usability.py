"""What every screen must pass, whatever it shows: WCAG 2.2 AA, in both themes."""

from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
VIOLATIONS = """async ([within, runOnly]) => {
  const {violations} = await axe.run(within, {runOnly, resultTypes: ["violations"]});
  // A control that is half scrolled under a bar is no smaller for it.
  const isScrolled = (node) => node.any.some((it) => it.data?.messageKey === "partiallyObscured");
  return violations.flatMap(({id, nodes}) => nodes.filter((node) => !isScrolled(node))
    .map((node) => `${id}: ${node.target} ${node.html} ${node.failureSummary}`));
}"""
# A second run of axe would double the cost, and axe leaves text on a sky or under a card's cover
# undecided. So its arithmetic is also applied to each text and the grounds of its ancestors.
FAINT_TEXT = r"""(within) => {
  const {Color, flattenColors, getContrast} = axe.commons.color;
  const colour = (text) => new Color().parseString(text);
  const groundOf = (element) => {
    if (!element) return colour("white");
    const {backgroundColor, backgroundImage, backgroundSize} = getComputedStyle(element);
    const fills = backgroundSize.endsWith("auto");
    const sky = fills && backgroundImage.match(/linear-gradient.(rgb.*?\))/);
    const own = colour(sky?.[1] ?? backgroundColor);
    return own.alpha === 1 ? own : flattenColors(own, groundOf(element.parentElement));
  };
  const texts = `:is(${within}) :not(head *, :disabled, :disabled *, svg *)`;
  return [...document.querySelectorAll(texts)]
    .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .filter((each) => each.checkVisibility({opacityProperty: true, visibilityProperty: true}))
    .flatMap((each) => {
      const ratio = getContrast(groundOf(each), colour(getComputedStyle(each).color));
      return ratio < 4.5 ? `contrast of ${ratio.toFixed(2)}: ${each.outerHTML.slice(0, 200)}` : [];
    });
}"""
SETTLED = """() => Promise.allSettled(document.getAnimations()
  .filter((each) => each.effect.getTiming().iterations === 1).map((each) => each.finished))"""
OVERFLOWING = """() => [
  ...document.querySelectorAll('html, main, header, dialog, .held > .pane, .journal, .gm > .tabs')]
  .filter((each) => each.scrollWidth > each.clientWidth)
  .map((each) => each.cloneNode().outerHTML)"""
# Backwards, a control comes to rest under a bar at the top; forwards, under one at the foot.
HIDDEN_IN_FOCUS = """(within) => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const controls = [...scope.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter((each) => each.tabIndex >= 0 && each.closest(within) && !each.closest(".notices"));
  const isHidden = (control) => {
    control.focus();
    if (document.activeElement !== control) return false;
    const drawn = control.closest("label") ?? control;
    const {left, top, width, height} = drawn.getClientRects()[0];
    return ![0.5, 0.1, 0.9].some((share) => {
      const found = document.elementFromPoint(left + width * share, top + height * share);
      return drawn.contains(found) || found?.closest(".notices");
    });
  };
  const hidden = [...controls, ...controls.toReversed()].filter(isHidden);
  document.activeElement.blur();
  return [...new Set(hidden)].map((each) => each.outerHTML.slice(0, 200));
}"""


def violations(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    page.evaluate(SETTLED)
    found = page.evaluate(VIOLATIONS, [within, WCAG])
    is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    for theme in ("light", "dark") if is_dark else ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        found += [f"{theme}: {each}" for each in page.evaluate(FAINT_TEXT, within)]
    return found


def passes_axe(page, within="html"):
    found = violations(page, within)
    assert not found, "\n".join(found)


def expect_usable(*screens, within="html"):
    """`within` selects what is new, when the rest of the page has just been checked."""
    screens[0].page.wait_for_timeout(300)  # A fragment has had time to come.
    for screen in screens:
        overflowing = screen.page.evaluate(OVERFLOWING)
        assert not overflowing, overflowing
        passes_axe(screen.page, within)


def expect_within_reach(screen, within="html"):
    """Nothing spills sideways, and each control shows once it has the focus. It moves the focus."""
    faults = screen.page.evaluate(OVERFLOWING) + screen.page.evaluate(HIDDEN_IN_FOCUS, within)
    assert not faults, (screen.page.viewport_size, screen.page.url, faults)
