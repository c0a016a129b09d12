from django import template

from accounts import outbox

register = template.Library()

register.simple_tag(outbox.has_mail_server)
