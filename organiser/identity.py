"""Where the site's identity is stored."""

from common.identity import Identity
from organiser.models import Site


def stored() -> Site:
    return Site.objects.first() or Site(pk=1)


def latest(known: Identity) -> Identity:
    """The logo and the texts are read only when they have changed."""
    site = Site.objects.exclude(revision=known.revision).first()
    if site is None:
        return known
    texts = site.name, site.contact, site.privacy, site.announcement
    return Identity(site.revision, *texts, logo=bytes(site.logo))
