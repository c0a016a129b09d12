from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts import directory, invitations
from accounts.models import Player
from accounts.sessions import signed_in_player
from accounts.views.base import needs_passwords
from common.errors import RefusedError
from common.links import is_only_here, site_url
from leaderboards.models import Result
from organiser import log, powers
from organiser.forms import DeleteForm, RenameForm

_MEMBERS_A_PAGE = 50
_RECENT = 20


def _member(number: int) -> Player:
    return get_object_or_404(Player, pk=number, is_guest=False, leaving=False)


def _restorable(member: Player) -> QuerySet[Result]:
    """A run that a token played counts as struck, but for good."""
    return member.results.filter(game__by_bot=False)


def _done(request: HttpRequest, member: Player, sentence: str) -> HttpResponse:
    messages.success(request, sentence % {"name": member.username})
    return redirect("organiser:member", member.pk)


@require_GET
def listing(request: HttpRequest) -> HttpResponse:
    sought = request.GET.get("q", "").strip()
    found = directory.accounts_like(sought) if sought else Player.objects.filter(is_guest=False)
    staying = found.filter(leaving=False).order_by("name_key")
    page = Paginator(staying, _MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "organiser/members.html", {"page": page, "sought": sought})


@require_GET
def one(request: HttpRequest, number: int) -> HttpResponse:
    member = _member(number)
    deeds = log.newest_first().filter(player=member)[:_RECENT]
    struck = _restorable(member).filter(struck=True)
    context = {
        "member": member,
        "passwords": settings.PASSWORDS,
        "struck": struck.select_related("round").order_by("-round"),
        "lines": [(deed, log.sentence(deed)) for deed in deeds],
    }
    return render(request, "organiser/member.html", context)


@require_http_methods(["GET", "POST"])
def rename(request: HttpRequest, number: int) -> HttpResponse:
    member = _member(number)
    form = RenameForm(request.POST or None, member=member)
    if form.is_valid():
        powers.rename(signed_in_player(request), member, form.cleaned_data["username"])
        return _done(request, member, gettext("They are now %(name)s."))
    return render(request, "organiser/rename.html", {"member": member, "form": form})


@needs_passwords
@require_http_methods(["GET", "POST"])
def way_back(request: HttpRequest, number: int) -> HttpResponse:
    member = _member(number)
    if not member.is_active:
        raise RefusedError(gettext("They are banned. Lift the ban first."))
    if request.method == "GET":
        return render(request, "organiser/way_back.html", {"member": member})
    code = powers.give_way_back(signed_in_player(request), member)
    query = urlencode({"username": member.username, "code": code})
    link = f"{site_url(request)}{reverse('accounts:recover')}?{query}"
    context = {"link": link, "qr_code": invitations.qr_code(link), "only_here": is_only_here(link)}
    return render(request, "organiser/way_back.html", {"member": member, **context})


@require_http_methods(["GET", "POST"])
def ban(request: HttpRequest, number: int) -> HttpResponse:
    member = _member(number)
    if request.method == "GET":
        return render(request, "organiser/ban.html", {"member": member})
    powers.set_banned(signed_in_player(request), member, True)
    return _done(request, member, gettext("%(name)s is banned."))


@require_POST
def unban(request: HttpRequest, number: int) -> HttpResponse:
    member = _member(number)
    powers.set_banned(signed_in_player(request), member, False)
    return _done(request, member, gettext("%(name)s can play again."))


@require_POST
def restore(request: HttpRequest, number: int, round_id: int) -> HttpResponse:
    member = _member(number)
    game = get_object_or_404(_restorable(member), round=round_id).game
    powers.set_struck(signed_in_player(request), [game], False)
    return _done(request, member, gettext("That result of %(name)s counts again."))


@require_http_methods(["GET", "POST"])
def delete(request: HttpRequest, number: int) -> HttpResponse:
    member = _member(number)
    form = DeleteForm(request.POST or None, member=member)
    if form.is_valid():
        powers.delete(signed_in_player(request), member)
        said = gettext("The account of %(name)s is deleted.")
        messages.success(request, said % {"name": member.username})
        return redirect("organiser:members")
    return render(request, "organiser/delete.html", {"member": member, "form": form})
