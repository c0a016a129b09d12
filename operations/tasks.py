from celery import shared_task

from operations import free_space


@shared_task
def shrink_file() -> None:
    free_space.shrink()
