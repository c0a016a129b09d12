self.edition = {{ edition|safe }};
{# An app adds handlers with an importScripts() line in its own slots/service_worker.html. #}
{% slot "service_worker" %}
