from django.template import Library

from leaderboards import reminders

register = Library()
register.filter("has_answered_about_reminders", reminders.has_answered)
