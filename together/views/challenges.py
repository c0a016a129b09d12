from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import admission, detours
from accounts.sessions import account_of, signed_in_player
from games.views.common import waits_for_a_deal
from leaderboards import boards
from leaderboards.views.listing import Pager
from together import challenges
from together.forms import ContestForm
from together.offers import why_not
from together.views import common


class New(common.MakingView):
    template_name = "together/new_challenge.html"
    form_class = ContestForm

    def form_valid(self, form: ContestForm) -> HttpResponse:
        return redirect(challenges.create(self.player, *form.kind()))


def _is_open(key: str) -> bool:
    return challenges.find(key).round.closes_at > timezone.now()


@admission.members_link(_is_open)
@common.page_with_a_form
@never_cache
def challenge(request: HttpRequest, key: str) -> HttpResponse:
    found, player = challenges.find(key), account_of(request)
    if player:
        challenges.check_may_enter(player, found)
    if detours.accepts(request):
        if player is None:
            return detours.through_sign_up(request)
        return redirect(challenges.enter(player, found))
    board = boards.round_board(found.round)
    page = Paginator(range(board.size), boards.PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "challenge": found,
        "deal": found.round.deal,
        "run": challenges.run_of(player, found),
        "no_rematch": player and why_not(lambda: challenges.check_may_rematch(player, found)),
        "link": common.link_to(request, found.get_absolute_url()),
        "finished": board.size,
        "pager": Pager(page.number, page.paginator.num_pages),
        "rows": board.rows((page.number - 1) * boards.PAGE_SIZE),
    }
    return render(request, "together/challenge.html", context)


@require_POST
@waits_for_a_deal
def rematch(request: HttpRequest, key: str) -> HttpResponse:
    player, found = signed_in_player(request), challenges.find(key)
    own = challenges.run_of(player, found)
    if own and why_not(lambda: challenges.check_may_rematch(player, found)):
        return redirect(found)  # The page says why not.
    made = challenges.rematch(player, found)
    run = challenges.enter(player, made)
    return redirect(made if run.ended else run)
