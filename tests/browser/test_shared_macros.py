"""The macros that confirm and poll, where no feature's own tests use them in a browser."""

import pytest


def host_race_with_ann(host, ann):
    url = host.context.request.post("/races", form={"level": "beginner"}).url
    ann.context.request.post(f"{url}/join", form={"name": "Ann"})
    host.page.goto(url)
    return url


@pytest.mark.parametrize("has_script", [True, False])
def test_removing_a_member_asks_first(open_tab, phone, has_script):
    host = open_tab(java_script_enabled=has_script)
    host_race_with_ann(host, phone)
    host["#race-roll > summary"].click()
    host[".confirm summary"].click()
    host.expect_text(".confirm", "Remove Ann, with their points?")
    host[".confirm button"].click()
    host.expect(host[".confirm input"]).to_be_focused()
    host.keyboard.press("Space")
    host[".confirm button"].click()
    host.expect_text("#race-lobby", "No one has joined yet.")


def test_a_poll_outlasts_a_proxys_pages_and_a_lost_connection(tab, phone):
    url = host_race_with_ann(tab, phone)
    tab.page.route("**/races/*?version=*", lambda route: route.abort())
    for status in (200, 404):
        page = {"status": status, "body": "<p>Proxy</p>"}
        tab.page.route("**/races/*?version=*", lambda route, _, p=page: route.fulfill(**p), times=1)
    tab.expect_text("#notice", "This page will catch up")
    tab.context.request.post(f"{url}/join", form={"name": "Host"})
    tab.page.unroute_all()
    tab.expect_text("#race-members", "Host")
    tab.expect(tab["#notice"]).to_be_empty()


def test_a_poll_stops_when_the_app_refuses_it(tab):
    tab.page.route(
        "**/daily/countdown?*",
        lambda route: route.fulfill(status=404, body='<p class="refusal">Gone</p>'),
    )
    tab.page.goto("/daily")
    tab["#time-left[data-htmx-powered]"].dispatch_event("poll")
    tab.expect_text("#notice", "Gone")
    tab.expect(tab["[data-poll]"]).to_have_count(0)
