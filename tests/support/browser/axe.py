"""Checks a page's accessibility with axe-core."""

COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
"""The options that run only those rules whose outcome a theme can change."""

# axe's whole report takes longer to send to Python than to make, so only the violations are sent.
_RUN = """async (options) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
}"""


def find_violations(tab, options=None):
    """Return each rule that the page breaks, with the HTML of the element that breaks it."""
    from axe_playwright_python.sync_playwright import Axe

    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate(Axe().axe_script)
    # The classic numbers keep their traditional colours, some of which are too faint.
    theme = tab.page.evaluate("document.documentElement.dataset.theme")
    is_classic = theme in ("classic", "system")
    return [
        (rule, html)
        for rule, html in tab.page.evaluate(_RUN, options or {})
        if not (is_classic and rule == "color-contrast" and 'data-state="open"' in html)
    ]
