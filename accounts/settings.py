"""How Django and allauth treat accounts. Read by the project's settings."""

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["accounts.passwords.PlayerBackend"]
PASSWORD_HASHERS = ["accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.SignUpForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USER_MODEL_EMAIL_FIELD = None  # Addresses live only in allauth's own, indexed, table.
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "accounts:account"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_tokens.ConfirmedAddressTokens"
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]  # allauth would also offer a code by mail.
ACCOUNT_REAUTHENTICATION_REQUIRED = True

SOCIALACCOUNT_ADAPTER = "accounts.sso.adapter.ProviderAdapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.sso.forms.NameForm"}
SOCIALACCOUNT_EMAIL_AUTHENTICATION = False  # An address is never enough to enter an account.
SOCIALACCOUNT_REQUESTS_TIMEOUT = 4
OIDC_PROVIDER_ID = "sso"  # Part of the address that operators give to their providers.


def provider_settings(url: str, client_id: str, secret: str) -> dict[str, object]:
    app = {
        "provider_id": OIDC_PROVIDER_ID,
        "client_id": client_id,
        "secret": secret,
        "settings": {"server_url": url, "oauth_pkce_enabled": True},
    }
    return {"openid_connect": {"APPS": [app] if url else []}}


# Guessing is stopped for each name ("key"). An address ("ip") may be a whole office.
ACCOUNT_RATE_LIMITS = {
    "signup": "1000/10m/ip",
    "login": "2000/10m/ip",
    "login_failed": "400/10m/ip",
    "guess_password": "10/10m/key",
    "reset_password": "100/10m/ip,3/10m/key",
    "reset_password_from_key": "200/10m/ip",
    "confirm_email": None,
    "send_confirmation": "1/3m/key",
    "manage_email": "20/h/user",
    "recover": "100/10m/ip,10/10m/key",
    "new_guest": "1000/10m/ip",
    "rename": "3/d/user",
    "report_name": "20/d/user",
    "export": "20/h/user",
    "use_token": "1200/m/key",
    "test_post": "5/m/user",
}
