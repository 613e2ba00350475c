"""Looks a page over for what would shut somebody out."""

from axe_playwright_python.base import AXE_SCRIPT

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
NARROWEST = {"width": 320, "height": 568}
#: What a window of 1280 by 780 leaves at 200%.
ZOOMED = {"width": 640, "height": 390}

# axe gives up on text over a gradient, so the felt is painted all over in its lightest green.
RUN_AXE = """async (tags) => {
    const flat = new CSSStyleSheet();
    flat.replaceSync(".felt { background: var(--felt-light) !important }");
    document.adoptedStyleSheets = [flat];
    const options = { runOnly: tags, resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run(options);
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""

FIND_SPILLS = """() => {
    const { scrollWidth, clientWidth } = document.documentElement;
    const spills = [...document.querySelectorAll("button, .button")].filter(
        (each) => each.checkVisibility() && each.scrollWidth > each.clientWidth + 1
    );
    const outermost = [...document.querySelectorAll("body *")].findLast(
        (each) => each.getBoundingClientRect().right > clientWidth
    );
    return [
        ...(scrollWidth > clientWidth ? [`sticks out: ${outermost?.outerHTML.slice(0, 80)}`] : []),
        ...spills.map((each) => `too small for its words: ${each.innerText}`),
    ].map((fault) => `at ${clientWidth} px, ${fault}`);
}"""


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    return page.evaluate(RUN_AXE, WCAG_22_AA)


def spills(page):
    """What needs sideways scrolling, or has outgrown its button, when narrow or zoomed."""
    own, found = page.viewport_size, []
    for size in (NARROWEST, ZOOMED):
        page.set_viewport_size(size)
        found += page.evaluate(FIND_SPILLS)
    page.set_viewport_size(own)
    return found


class Inspector:
    """Notes every fault and goes on, so that one run lists them all."""

    def __init__(self):
        self.faults = {}

    def __call__(self, page, state):
        if found := violations(page) + spills(page):
            self.faults[state] = found

    def report(self):
        return "\n".join(f"{state}: {found}" for state, found in self.faults.items())
