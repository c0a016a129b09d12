from django.template import Library

from games.pro import against_pro

register = Library()

register.filter("against_pro", against_pro)
