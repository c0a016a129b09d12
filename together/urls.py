from django.urls import path

from together.views import (
    challenges,
    club_members,
    club_posts,
    club_settings,
    clubs,
    ghosts,
    hub,
    races,
    watching,
)

app_name = "together"

urlpatterns = [
    path("together/", hub.hub, name="hub"),
    path("challenges/new/", challenges.New.as_view(), name="new_challenge"),
    path("challenges/<slug:key>/", challenges.challenge, name="challenge"),
    path("challenges/<slug:key>/rematch/", challenges.rematch, name="challenge_rematch"),
    path("races/new/", races.New.as_view(), name="new_race"),
    path("races/<slug:key>/", races.race, name="race"),
    path("races/<slug:key>/friends/", races.invitations, name="race_friends"),
    path("races/<slug:key>/leave/", races.leave, name="leave_race"),
    path("races/<slug:key>/rematch/", races.rematch, name="race_rematch"),
    path("ghosts/<uuid:run_id>/", ghosts.race_a_run, name="ghost"),
    path("watch/allow/", watching.allow, name="allow_watching"),
    path("watch/<uuid:game_id>/", watching.watch, name="watch"),
    path("watch/friend/<str:username>/", watching.watch_friend, name="watch_friend"),
    path("clubs/new/", club_settings.New.as_view(), name="new_club"),
    path("clubs/join/<slug:invite_key>/", club_members.invitation, name="join_club"),
    path("clubs/<slug:key>/", clubs.today, name="club"),
    path("clubs/<slug:key>/seasons/", clubs.season, name="club_season"),
    path("clubs/<slug:key>/seasons/<int:number>/", clubs.season, name="club_season"),
    path("clubs/<slug:key>/members/", club_members.members, name="club_members"),
    path("clubs/<slug:key>/settings/", club_settings.Settings.as_view(), name="club_settings"),
    path("clubs/<slug:key>/posts/", club_posts.posts, name="club_posts"),
]
