"""A board's pages, as the API gives them."""

from django.http import HttpRequest
from ninja import Field

from common import cursors
from leaderboards.boards import Board, Entry, Matches, Row
from leaderboards.ladders import Rung


class BoardPaging(cursors.Paging):
    page: int = Field(1, ge=1, le=10**9, description="Jumps to a page, if there is no cursor.")


def page_of(
    request: HttpRequest, board: Board[Entry] | Matches[Entry], paging: BoardPaging, path: str = ""
) -> tuple[list[Row[Entry]], str | None]:
    """Its rows, and the address of the next. Runs that end meanwhile repeat no row."""
    after = paging.after("board")
    offset = board.offset_after(Rung(*after)) if after else (paging.page - 1) * paging.limit
    rows = board.rows(offset, paging.limit)
    if not rows or offset + paging.limit >= board.size:
        return rows, None
    return rows, cursors.next_page(request, "board", board.rung_of(rows[-1]), path)
