from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join

from coach.evidence import describe
from coach.models import Flag
from games.models import Game
from leaderboards import rebuilding


@admin.register(Flag)
class FlagAdmin(admin.ModelAdmin[Flag]):
    list_display = ["game__player", "evidence", "replays", "handled"]
    list_filter = ["handled"]
    list_select_related = ["game__player", "game__round"]
    ordering = ["handled", "-created_at"]
    readonly_fields = ["game", "evidence", "replays", "created_at"]
    fields = [*readonly_fields, "handled"]
    actions = ["strike", "dismiss"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Flag]:
        earlier = Game.objects.select_related("round").order_by("round__day")
        return super().get_queryset(request).prefetch_related(Prefetch("earlier", earlier))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["coach.change_flag", "leaderboards.change_result"])

    def evidence(self, flag: Flag) -> str:
        return describe(flag)

    @admin.display(description="Runs")
    def replays(self, flag: Flag) -> str:
        links = ((reverse("coach:replay", args=[run.pk]), run.round) for run in flag.runs)
        return format_html_join(" ", '<a class="nowrap" href="{}">{}</a>', links)

    @admin.action(description="Strike from boards, points and streaks", permissions=["strike"])
    def strike(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        rebuilding.set_struck([run for flag in flags for run in flag.runs], True)
        self._close(request, flags, "Struck")

    @admin.action(description="Let the runs stand", permissions=["change"])
    def dismiss(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        self._close(request, flags, "Left standing")

    def _close(self, request: HttpRequest, flags: QuerySet[Flag], ruling: str) -> None:
        for flag in flags:
            self.log_change(request, flag, ruling)
        self.message_user(request, f"{ruling}: {flags.update(handled=True)}.")
