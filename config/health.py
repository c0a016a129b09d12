from django.http import HttpRequest, HttpResponse

from games.dailies import open_dailies_are_ready


def healthz(request: HttpRequest) -> HttpResponse:
    """200 once games can be played."""
    if open_dailies_are_ready():
        return HttpResponse("ok\n", content_type="text/plain")
    return HttpResponse("The dailies are being prepared.\n", "text/plain", status=503)
