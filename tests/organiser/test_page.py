"""The organiser's page, and the log of what is done there and elsewhere."""

import html
import json
import re
from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib import admin
from django.core import mail
from django.core.management import call_command
from django.test import Client, RequestFactory
from django.utils import timezone

from accounts import invitations, moderation, outbox, renaming
from accounts.models import Letter, NameReport, Player
from coach.models import Flag
from common import batches
from games import dailies, ranked_runs, starting
from games.models import Game
from leaderboards.models import Result
from organiser import log, wellbeing
from organiser.admin.logged import LoggedAdmin
from organiser.models import Deed
from tests.support.accounts import NEW_PASSWORD, PASSWORD, sign_in, sign_up, signed_in_as
from tests.support.games import make_daily, make_deal, make_player, win
from tests.support.pages import queries, words
from together.clubs import membership


def logged():
    return [log.sentence(deed) for deed in log.newest_first().reverse()]


def page_of(player, more=""):
    return f"/organiser/members/{player.pk}/{more}"


def link_on(response):
    return html.unescape(re.search(r'id="link" value="(.+?)"', response.text)[1])


def test_staff_who_are_not_organisers_are_kept_out(client, db):
    client.force_login(make_player(is_staff=True))
    assert client.get("/organiser/").status_code == 403


def test_an_invitation_is_made_shown_and_revoked(as_olga, olga):
    club = membership.found(olga, "The Office", "golf")
    form = {"uses": 60, "days": 7, "note": "Everyone", "club": club.pk}
    page = as_olga.post("/organiser/invitations/", form, follow=True)
    invitation = invitations.usable().get()
    assert link_on(page).endswith(f"/{invitation.token}/")
    assert "Lets in 60 more people" in words(page)
    assert "The Office" in words(page)
    assert "Everyone" in words(as_olga.get("/organiser/invitations/"))
    for _ in range(2):
        page = as_olga.post(f"/organiser/invitations/{invitation.pk}/", follow=True)
        assert "no longer lets anyone in" in words(page)
    assert not invitations.usable().exists()


def test_whoever_signs_up_by_an_invitation_joins_its_club(as_olga, olga, client, settings):
    settings.SIGNUP, settings.MEMBERS_ONLY = "invite", True
    club = membership.found(olga, "The Office", "golf")
    form = {"uses": 1, "days": 7, "club": club.pk}
    link = link_on(as_olga.post("/organiser/invitations/", form, follow=True))
    membership.renew_link(olga, club)
    client.get(link)
    sign_up(client, "Cy")
    assert club.members.filter(username="Cy").exists()


def test_members_are_found_by_any_part_of_a_name_at_one_cost(as_olga, bob):
    before = queries(as_olga, "/organiser/members/")
    moderation.ban(bob)
    make_player("Ashley"), make_player("Cy"), make_player(is_guest=True)
    assert "Ashley Bob Ash Banned Open source" in words(as_olga.get("/organiser/members/?q=+ASH"))
    assert "Nobody has" in words(as_olga.get("/organiser/members/?q=%00&page=x"))
    assert queries(as_olga, "/organiser/members/") == before


def test_a_member_is_renamed_by_the_rules_for_names_and_is_told(as_olga, bob):
    assert "is taken" in words(as_olga.post(page_of(bob, "name/"), {"username": "0lga"}))
    for _ in range(2):
        as_olga.post(page_of(bob, "name/"), {"username": "Robert"})
    assert logged() == ["Olga renamed Robert."]
    assert "Bob Ash → Robert" in words(as_olga.get("/organiser/log/"))
    assert str(bob.notices.get()) == "An organiser has changed your name."


def test_a_way_back_in_sets_a_password_once(as_olga, bob):
    link = link_on(as_olga.post(page_of(bob, "way-back/")))
    for expected in ("Bob Ash", None):
        client = Client()
        form = client.get(link).context["form"].initial
        client.post(link, form | {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
        assert signed_in_as(client) == expected
    assert logged() == ["Olga gave Bob Ash a way back in."]


def test_a_ban_is_set_and_lifted_and_each_is_logged_once(as_olga, bob, client):
    for step, expected in (("ban/", None), ("unban/", "Bob Ash")):
        as_olga.post(page_of(bob, step)), as_olga.post(page_of(bob, step))
        sign_in(client, "Bob Ash")
        assert signed_in_as(client) == expected
    assert logged() == ["Olga banned Bob Ash.", "Olga lifted the ban on Bob Ash."]
    export = json.loads(client.get("/accounts/export.json").getvalue())["done_by_organisers"]
    assert [deed["kind"] for deed in export] == ["banned", "unbanned"]


@pytest.mark.parametrize("step", ["ban/", "delete/", "way-back/"])
def test_an_organiser_cannot_lock_themselves_out(as_olga, olga, step):
    assert as_olga.post(page_of(olga, step), {"username": "Olga"}).status_code == 403
    assert signed_in_as(as_olga) == "Olga"


def test_a_leaver_is_deleted_by_name_and_the_log_forgets_the_rest(as_olga, bob):
    as_olga.post(page_of(bob, "name/"), {"username": "Robert"})
    assert "not their name" in words(as_olga.post(page_of(bob, "delete/"), {"username": "Olga"}))
    as_olga.post(page_of(bob, "delete/"), {"username": " robert"})
    assert not Player.objects.filter(pk=bob.pk).exists()
    assert logged() == ["Olga renamed a former member.", "Olga deleted an account."]
    assert list(Deed.objects.order_by("pk").values_list("detail", flat=True)) == ["", "Robert"]


def test_a_large_account_goes_in_steps_and_stays_closed_if_they_are_cut_short(
    as_olga, bob, monkeypatch
):
    deal = make_deal()
    Game.objects.bulk_create(Game(player=bob, deal=deal) for _ in range(2 * batches.ROWS_TOGETHER))
    monkeypatch.setattr(batches, "repeat", lambda step: (step(), 1 / 0))
    with pytest.raises(ZeroDivisionError):
        as_olga.post(page_of(bob, "delete/"), {"username": "Bob Ash"})
    assert bob.games.count() == batches.ROWS_TOGETHER
    assert "Bob" not in words(as_olga.get("/organiser/members/"))
    as_olga.post("/admin/accounts/player/", {"action": "unban", "_selected_action": bob.pk})
    assert not Player.objects.get(pk=bob.pk).is_active
    assert logged() == ["Olga deleted an account."]


@pytest.mark.parametrize("ruling", [{}, {"replace": "1"}])
def test_all_reports_of_a_name_are_settled_together(as_olga, olga, bob, ruling):
    for reporter in (olga, make_player()):
        renaming.report_name(reporter, bob, "Rude")
    assert "1 waits for you" in words(as_olga.get("/organiser/"))
    assert words(as_olga.get("/organiser/reports/")).count("Rude") == 2
    for report in NameReport.objects.all():
        as_olga.post(f"/organiser/reports/names/{report.pk}/", ruling)
    bob.refresh_from_db()
    assert (bob.username != "Bob Ash") == bool(ruling)
    assert len(logged()) == 1
    assert "Nothing waits" in words(as_olga.get("/organiser/"))


def test_a_flagged_run_is_struck_in_one_step_and_can_be_restored(as_olga, bob):
    daily = make_daily()
    game = win(starting.start_daily(bob, "golf"))
    Flag.objects.create(game=game, ms_a_move=80)
    assert "Moved a card every 80 ms" in words(as_olga.get("/organiser/reports/"))
    as_olga.post(f"/organiser/reports/runs/{game.pk}/", {"strike": "1"})
    as_olga.post(f"/organiser/reports/runs/{game.pk}/")  # From a second tab.
    assert Result.objects.get().struck
    restore = page_of(bob, f"restore/{daily.pk}/")
    assert restore in as_olga.get(page_of(bob)).text
    as_olga.post(restore)
    assert not Result.objects.get().struck
    assert logged() == ["Olga struck results of Bob Ash.", "Olga restored results of Bob Ash."]


def test_a_run_that_a_token_played_is_not_offered_for_restoring(as_olga, bob):
    daily = make_daily()
    game = starting.start_daily(bob, "golf")
    ranked_runs.mark_as_bots(game)
    win(game)
    assert Result.objects.get().struck
    restore = page_of(bob, f"restore/{daily.pk}/")
    assert restore not in as_olga.get(page_of(bob)).text
    assert as_olga.post(restore).status_code == 404


def test_what_djangos_admin_and_commands_do_is_logged_too(as_olga, bob, monkeypatch):
    for action in ("mark_as_bot", "mark_as_human", "ban", "unban"):
        as_olga.post("/admin/accounts/player/", {"action": action, "_selected_action": bob.pk})
    address = EmailAddress.objects.create(user=bob, email="bob@example.org")
    as_olga.post(f"/admin/account/emailaddress/{address.pk}/change/", {"email": "b@example.org"})
    club = membership.found(bob, "Rude", "golf")
    as_olga.post(f"/admin/together/club/{club.pk}/change/", {"name": "Polite"})
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
    call_command("changepassword", "bob ash")
    call_command("make_admin", "bob ash")
    call_command("createsuperuser", username="Second", email="", interactive=False)
    assert list(Deed.objects.order_by("pk").values_list("kind", flat=True)) == [
        *("marked_as_bot", "marked_as_human", "banned", "unbanned", "sign_in_edited"),
        *("club_edited", "password_set", "made_admin", "made_admin"),
    ]
    assert "A command set a new password for Bob Ash." in words(as_olga.get("/organiser/log/"))


def test_a_link_to_the_provider_is_undone_and_logged_but_never_moved(as_olga, olga, bob):
    link = SocialAccount.objects.create(user=bob, provider="sso", uid="1")
    page = f"/admin/socialaccount/socialaccount/{link.pk}/"
    as_olga.post(page + "change/", {"user": olga.pk, "provider": "sso", "uid": "1"})
    assert SocialAccount.objects.get().user == bob
    as_olga.post(page + "delete/", {"post": "yes"})
    assert not SocialAccount.objects.exists()
    assert logged() == ["Olga changed how Bob Ash signs in."]


def test_no_form_of_djangos_admin_changes_a_row_without_the_log(as_olga, olga):
    request = RequestFactory().get("/admin/")
    request.user = olga
    for app in admin.site.get_app_list(request):
        for listed in app["models"]:
            assert as_olga.get(listed["admin_url"]).status_code == 200
            page = admin.site.get_model_admin(listed["model"])
            assert not page.has_add_permission(request), page
            if not isinstance(page, LoggedAdmin):
                assert not page.has_delete_permission(request), page
                assert not (
                    page.has_change_permission(request) and page.get_form(request).base_fields
                )


def test_every_kind_of_deed_has_a_sentence():
    assert len({log.sentence(Deed(kind=kind)) for kind in Deed.Kind}) == len(Deed.Kind)


def test_a_backup_needs_a_fresh_password_and_is_logged(as_olga, monkeypatch):
    # The tests' tables are made without migrations, by which a backup finds them.
    monkeypatch.setattr("operations.backups.back_up", lambda file: file.write_bytes(b"zip"))
    asking = as_olga.get("/organiser/backup.zip").url
    answer = as_olga.post(asking, {"password": PASSWORD}, follow=True)
    assert answer.content == b"zip"
    assert re.search(r'attachment; filename="patience-\d{4}', answer["Content-Disposition"])
    assert logged() == ["Olga downloaded a backup."]
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert "reauthenticate" in as_olga.get("/organiser/backup.zip").url


def states():
    return [check.state for check in wellbeing.checks()[:3]]


def test_the_page_says_whether_dailies_mail_and_push_are_well(bob, settings):
    assert states() == ["unwell", "well", "off"]
    for days, state in ((dailies.open_days(), "unwell"), (dailies.days_to_keep_ready(), "well")):
        for missing in dailies.missing_dailies(days):
            make_daily(*missing)
        assert states()[0] == state
    outbox.post(bob, "test", mail.EmailMessage("Hello", "", to=["bob@example.org"]))
    assert states()[1] == "well"
    Letter.objects.update(attempts=1)
    assert states()[1] == "unwell"
    Letter.objects.update(expires_at=timezone.now())
    outbox.send_due()
    assert "could not be delivered" in wellbeing.checks()[1].sentence
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert states()[1] == "off"
