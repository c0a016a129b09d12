from django.contrib.auth.decorators import login_not_required
from django.urls import path

from operations import health, metrics

urlpatterns = [
    path("healthz", login_not_required(health.healthz)),
    path("readyz", login_not_required(health.readyz)),
    path("metrics", login_not_required(metrics.metrics)),
]
