from celery import shared_task
from django.core.management import call_command

from accounts import deletion, guests, held_names, invitations, notices, outbox


@shared_task
def tidy_up() -> None:
    deletion.finish_interrupted()
    guests.delete_stale_guests()
    notices.delete_old()
    held_names.delete_expired()
    invitations.delete_expired()
    call_command("clearsessions")


@shared_task
def send_mail() -> None:
    outbox.send_due()
