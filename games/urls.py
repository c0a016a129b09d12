from django.urls import path
from django.views.generic import TemplateView

from games.views import archive, deal, help, home, new_game, offline, statistics, table

app_name = "games"
urlpatterns = [
    path("", home.home, name="home"),
    path("today/", home.today, name="today"),
    path("unfinished/", home.unfinished, name="unfinished"),
    path("play/<uuid:game_id>/", table.play, name="play"),
    path("daily/<slug:solitaire>/", home.play_daily, name="daily"),
    path("new/", new_game.new_game, name="new"),
    path("new/<slug:solitaire>/", new_game.new_game, name="new"),
    path("deal/<slug:rules_key>/", deal.deal, name="deal"),
    path("deal/<slug:rules_key>/<int:number>/", deal.deal, name="deal"),
    path("archive/", archive.archive, name="archive"),
    path("archive/<slug:solitaire>/", archive.archive, name="archive"),
    path("archive/<slug:solitaire>/play/", archive.play_day, name="play_day"),
    path("statistics/", statistics.statistics_page, name="statistics"),
    path("statistics/<slug:solitaire>/", statistics.statistics_page, name="statistics"),
    path("help/", help.about_dailies, name="help"),
    path("help/<slug:solitaire>/", help.how_to_play, name="help"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("offline/", offline.page, name="offline"),
    path("offline/<slug:rules_key>/", offline.page, name="offline"),
    path("settings/", TemplateView.as_view(template_name="games/settings.html"), name="settings"),
]
