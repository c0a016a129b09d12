from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.sessions import signed_in_player
from coach.evidence import describe
from coach.models import Flag
from organiser import powers, reports


@admin.register(Flag)
class FlagAdmin(admin.ModelAdmin[Flag]):
    list_display = ["game__player", "evidence", "replays", "handled"]
    list_filter = ["handled"]
    ordering = ["handled", "-created_at"]
    fields = readonly_fields = ("game", "evidence", "replays", "created_at", "handled")
    actions = ["strike", "dismiss"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Flag]:
        return reports.with_runs(super().get_queryset(request))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Flag | None = None) -> bool:
        return False

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["coach.change_flag", "leaderboards.change_result"])

    def evidence(self, flag: Flag) -> str:
        return describe(flag)

    @admin.display(description=_("Runs"))
    def replays(self, flag: Flag) -> str:
        links = ((reverse("coach:replay", args=[run.pk]), run.round) for run in flag.runs)
        return format_html_join(" ", '<a class="nowrap" href="{}">{}</a>', links)

    @admin.action(description=_("Strike from boards, points and streaks"), permissions=["strike"])
    def strike(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        self._settle(request, flags, strike=True)

    @admin.action(description=_("Let the runs stand"), permissions=["change"])
    def dismiss(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        self._settle(request, flags, strike=False)

    def _settle(self, request: HttpRequest, flags: QuerySet[Flag], *, strike: bool) -> None:
        for flag in flags:
            powers.settle_flag(signed_in_player(request), flag, strike=strike)
        self.message_user(request, gettext("Done: %(count)d.") % {"count": len(flags)})
