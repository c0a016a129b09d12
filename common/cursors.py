"""Paging by cursor: a page begins after the last row of the one before, wherever that now lies."""

from collections.abc import Sequence
from typing import Any

from django.core.signing import BadSignature, Signer
from django.http import HttpRequest
from django.utils.encoding import escape_uri_path
from django.utils.http import urlencode
from django.utils.translation import gettext
from ninja import Field, Schema

from common.errors import InvalidError

PAGE_SIZE = 50
MOST_ROWS = 200


class Paging(Schema):
    cursor: str = Field("", description="Comes in `next`, which is the following page's address.")
    limit: int = Field(PAGE_SIZE, ge=1, le=MOST_ROWS, description="The most rows on a page.")

    def after(self, kind: str) -> list[Any] | None:
        """The sort key that `next_page` was given. It is signed, so it needs no more checking."""
        if not self.cursor:
            return None
        try:
            return list(_signer(kind).unsign_object(self.cursor))
        except BadSignature:
            raise InvalidError(
                gettext("That is no page of this list. Begin again from the first.")
            ) from None


def next_page(
    request: HttpRequest, kind: str, last: Sequence[int | str], path: str = "", **pinned: str
) -> str:
    """`path` and `pinned` replace words such as "today", which may mean another by then."""
    query = request.GET.dict() | pinned | {"cursor": _signer(kind).sign_object(last)}
    query.pop("page", None)
    return f"{path or escape_uri_path(request.path)}?{urlencode(query)}"


def _signer(kind: str) -> Signer:
    return Signer(salt=f"cursor:{kind}", sep=".")
