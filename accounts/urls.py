from allauth.account import views as allauth_views
from django.urls import include, path, re_path

from accounts.views import account, friend_links, invitations, people, sign_up_and_recovery, tokens
from accounts.views.base import needs_passwords, queued

_recover = needs_passwords(sign_up_and_recovery.Recover.as_view())
_recovery_code = needs_passwords(sign_up_and_recovery.RecoveryCode.as_view())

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
    path("accounts/recover/", _recover, name="recover"),
    path("accounts/recovery-code/", _recovery_code, name="recovery_code"),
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
_confirm_email = allauth_views.ConfirmEmailView.as_view()
_confirm_email.login_required = True

urlpatterns = [
    path("", include((_own, "accounts"))),
    # These stand in front of allauth's own, which give them their names.
    path("accounts/signup/", queued(sign_up_and_recovery.SignUp.as_view())),
    path("accounts/login/", needs_passwords(queued(allauth_views.login), only_to_post=True)),
    path("accounts/email/", account.email),
    path("accounts/confirm-email/<str:key>/", _confirm_email),
    path("accounts/password/change/", needs_passwords(allauth_views.password_change)),
    path("accounts/password/set/", needs_passwords(allauth_views.password_set)),
    path("accounts/password/reset/", needs_passwords(allauth_views.password_reset)),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        needs_passwords(allauth_views.password_reset_from_key),
    ),
    path("accounts/", include("allauth.account.urls")),
    path("accounts/oidc/", include("accounts.sso.urls")),
]
