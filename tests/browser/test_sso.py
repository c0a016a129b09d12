from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.provider import running_provider
from tests.support.server import Server


@pytest.mark.thorough
def test_signing_in_through_a_provider_and_each_way_that_it_fails(new_data, new_page):
    with ExitStack() as site_up, ExitStack() as provider_up:
        provider = provider_up.enter_context(running_provider())
        provider.know("1", name="Nima Rahimi")
        private = {
            "PATIENCE_MEMBERS_ONLY": "1",
            "PATIENCE_OIDC_URL": f"{provider.url}/",
            "PATIENCE_OIDC_CLIENT_ID": "patience",
            "PATIENCE_OIDC_SECRET": "secret",
            "PATIENCE_OIDC_NAME": "Acme",
        }
        site = site_up.enter_context(Server(new_data(), **private))
        page = new_page(width=390, base_url=site.url, timezone_id="Pacific/Chatham")
        page.route("https://**", lambda route: route.abort())  # The provider's style sheet.

        def follow(name):
            page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).click()
            page.wait_for_load_state()

        def authorize():
            page.get_by_placeholder("sub").fill("1")
            follow("Authorize")

        page.goto("/help/")
        follow("Sign in with Acme")
        follow("Deny")
        expect(page.get_by_text("Permission was not given at Acme")).to_be_visible()

        page.goto("/help/")
        follow("Sign in with Acme")
        asked_at = page.url
        page.goto(asked_at.replace("state=", "state=wrong"))
        authorize()
        expect(page.get_by_text("meant for another browser")).to_be_visible()
        assert page.request.get("/api/me").status == 401

        page.goto(asked_at)
        authorize()
        expect(page).to_have_url("/help/")
        me = page.request.get("/api/me").json()
        assert (me["player"], me["time_zone"]) == ("Nima Rahimi", "Pacific/Chatham")

        # Linking is by a form, whose redirect the browser holds to the CSP.
        member = new_page(base_url=site.url)
        member.route("https://**", lambda route: route.abort())
        member.goto("/accounts/signup/?next=/accounts/oidc/")
        member.get_by_label("Name", exact=True).fill("Bo")
        for button in ("Sign up", "Confirm"):
            member.get_by_label("Password", exact=True).fill(PASSWORD)
            member.get_by_role("button", name=button).click()
        member.get_by_role("button", name="Link to Acme").click()
        member.get_by_placeholder("sub").fill("2")
        member.get_by_role("button", name="Authorize").click()
        expect(member.get_by_text("Your account is linked.")).to_be_visible()

        provider_up.close()
        page.goto("/")
        page.get_by_role("button", name="Play today’s Golf").click()
        expect(page.locator("#table")).to_be_visible()
        page.context.clear_cookies()
        page.goto("/")
        follow("Sign in with Acme")
        expect(page.get_by_text("Acme is not answering")).to_be_visible()
    assert "Traceback" not in site.output()
