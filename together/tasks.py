from celery import shared_task

from together import contests
from together.clubs import seasons
from together.clubs.posts import sending
from together.models import Club, Race
from together.races import referee


@shared_task
def referee_races() -> None:
    """For races that no socket is open to. The others are seen to within seconds."""
    referee.attend_due(Race.objects.all())


@shared_task
def send_posts() -> None:
    sending.send_due()


@shared_task
def tidy_up() -> None:
    seasons.close_due(Club.objects.all())
    referee.delete_abandoned()
    contests.delete_deserted()
