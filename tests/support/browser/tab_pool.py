"""Keeps tabs open from one test to the next.

A new tab needs a new process and has nothing cached, which doubles the cost of a typical test.
So a tab is wiped and used again, unless a test has changed it in a way that can't be undone.
"""

from collections import defaultdict

from tests.support.browser.chromium_tab import Tab

# A tab that leaves the site loses its process, so it waits on the site's smallest page.
_IDLE_PAGE = "/healthz"
_COMMON_OPTIONS = {"viewport", "has_touch", "is_mobile", "locale"}
_CLEAR_STORAGE = """() => {
    const hadUnsent = Object.keys(localStorage).some((key) => key.startsWith("unsent"));
    localStorage.clear();
    sessionStorage.clear();
    return hadUnsent;
}"""
_HAS_REAL_CLOCK = "setTimeout.toString().includes('[native code]')"


class TabPool:
    def __init__(self, browser, server):
        self._browser, self._server = browser, server
        self._idle = defaultdict(list)
        self._kinds = {}

    def take(self, *, server=None, browser=None, fixed_time=None, **options):
        """Return a tab with no cookies or storage. `options` are those of Playwright's contexts.

        With `fixed_time`, the page's clock always shows that time, though its timers still run.
        """
        kind = None
        if not (server or browser) and options.keys() <= _COMMON_OPTIONS:
            kind = options.get("has_touch"), options.get("is_mobile"), options.get("locale")
            kind += (fixed_time,)
        if self._idle[kind]:
            tab = self._idle[kind].pop()
            tab.page.set_viewport_size(options["viewport"])
        else:
            server = server or self._server
            context = (browser or self._browser).new_context(base_url=server.url, **options)
            tab = Tab(context, server)
        if fixed_time:
            tab.page.clock.set_fixed_time(fixed_time)
        self._kinds[tab] = kind
        return tab

    def give_back(self, tab):
        kind = self._kinds.pop(tab)
        if kind and _wipe(tab, has_fixed_time=kind[-1] is not None):
            self._idle[kind].append(tab)
        else:
            tab.context.close()


def _wipe(tab, has_fixed_time):
    """Undo what a test did to the tab, and return whether it is as good as new."""
    if not tab.is_reusable or tab.context.pages != [tab.page]:
        return False
    tab.context.set_offline(False)
    tab.page.goto(_IDLE_PAGE)
    # A page sends its unsent moves as it closes, and a late answer could set the old cookie again.
    if tab.page.evaluate(_CLEAR_STORAGE):
        return False
    tab.page.unroute_all(behavior="ignoreErrors")
    tab.context.clear_cookies()
    tab.context.clear_permissions()
    tab.mouse.move(0, 0)
    tab.errors.clear()
    return has_fixed_time or tab.page.evaluate(_HAS_REAL_CLOCK)
