from django.urls import path

from leaderboards import converters  # noqa: F401
from leaderboards.views import boards, days, friends, profiles, reminders, sharing

app_name = "leaderboards"

_SHARED = "shared/<int:round_id>-<int:player_id>-<slug:signature>/"

urlpatterns = [
    path("boards/", days.index, name="index"),
    path("boards/<board_game:solitaire>/calendar/", days.calendar, name="calendar"),
    path("boards/<board_game:solitaire>/points/<slug:name>/", boards.points, name="points"),
    path("boards/<streak_kind:kind>/streaks/", boards.streaks, name="streaks"),
    path("boards/<board_game:solitaire>/<slug:when>/", days.day, name="day"),
    path("friends/", friends.overview, name="friends"),
    path("friends/<str:username>/nudge/", friends.nudge, name="nudge"),
    path("players/<str:username>/", profiles.profile, name="profile"),
    path("games/<uuid:game_id>/standing/", sharing.standing, name="standing"),
    path(_SHARED, sharing.shared, name="shared"),
    path(_SHARED + "picture.png", sharing.preview, name="preview"),
    path("reminders/", reminders.choose, name="reminders"),
    path("reminders/device/", reminders.choose_for_device, name="push_reminders"),
    path("reminders/decline/", reminders.decline, name="decline_reminders"),
    path("reminders/daily.ics", reminders.calendar, name="calendar_entry"),
    path("reminders/stop/<str:token>/", reminders.stop, name="stop_reminders"),
]
