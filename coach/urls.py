from django.urls import path

from coach.views import audit, pro, puzzles, replay, review
from leaderboards import converters  # noqa: F401

app_name = "coach"

_GAME = "games/<uuid:game_id>/"

urlpatterns = [
    path(_GAME + "review/", review.page, name="review"),
    path(_GAME + "review/parts/", review.parts, name="parts"),
    path(_GAME + "review/lines/<slug:kind>/<int:number>/", review.line, name="line"),
    path(_GAME + "review/play/<int:number>/", review.play_on, name="play_on"),
    path(_GAME + "replay/", replay.page, name="replay"),
    path(_GAME + "replay/frames/", replay.playback, name="replay_frames"),
    path(_GAME + "pro/", pro.of_game, name="pro_of_game"),
    path("pro/<board_game:solitaire>/<board_day:day>/", pro.of_daily, name="pro"),
    path("puzzles/", puzzles.queue, name="puzzles"),
    path("puzzles/<int:puzzle_id>/", puzzles.answer, name="puzzle"),
    path("audit/", audit.page, name="audit"),
    path("audit/<board_game:solitaire>/<board_day:day>.json", audit.download, name="download"),
]
