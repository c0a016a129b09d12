from allauth.account.views import ConfirmEmailView, LoginView
from django.urls import include, path

from accounts.views import account, friend_links, invitations, people, sign_up_and_recovery, tokens
from accounts.views.base import queued

_own = [
    path("accounts/", account.overview, name="account"),
    path("accounts/name/", account.Rename.as_view(), name="rename"),
    path("accounts/time-zone/", account.Zone.as_view(), name="zone"),
    path("accounts/visibility/", account.Visibility.as_view(), name="visibility"),
    path("accounts/tokens/", tokens.Tokens.as_view(), name="tokens"),
    path("accounts/tokens/<int:token_id>/", tokens.show_once, name="token"),
    path("accounts/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("accounts/bot/", account.MarkAsBot.as_view(), name="bot"),
    path("accounts/delete/", account.Delete.as_view(), name="delete"),
    path("accounts/export.json", account.export, name="export"),
    path("accounts/export/<slug:table>.csv", account.export, name="export_table"),
    path("accounts/recover/", sign_up_and_recovery.Recover.as_view(), name="recover"),
    path(
        "accounts/recovery-code/", sign_up_and_recovery.RecoveryCode.as_view(), name="recovery_code"
    ),
    path("accounts/recovery-code/saved/", sign_up_and_recovery.code_saved, name="code_saved"),
    path("accounts/blocked/", people.blocked, name="blocked"),
    path("accounts/report/<str:username>/", people.ReportName.as_view(), name="report"),
    path("accounts/friend/<str:username>/<slug:action>/", people.befriend, name="befriend"),
    path("notices/", people.inbox, name="notices"),
    path("invite/", friend_links.invite, name="invite"),
    path("invite/<slug:token>/", friend_links.invitation, name="invitation"),
    path("welcome/<slug:token>/", invitations.welcome, name="welcome"),
]

# It names a player, so a members-only site asks for the sign-in first.
_confirm_email = ConfirmEmailView.as_view()
_confirm_email.login_required = True

urlpatterns = [
    path("", include((_own, "accounts"))),
    # These stand in front of allauth's own, which give them their names.
    path("accounts/signup/", queued(sign_up_and_recovery.SignUp.as_view())),
    path("accounts/login/", queued(LoginView.as_view())),
    path("accounts/confirm-email/<str:key>/", _confirm_email),
    path("accounts/", include("allauth.urls")),
]
