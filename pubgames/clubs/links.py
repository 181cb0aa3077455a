"""The links that lead into a club. Change them only while it is locked."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from pubgames import limits
from pubgames.models import Club, Link
from pubgames.models.club import new_secret
from pubgames.models.saving import save_changes
from pubgames.rules.refusal import Refusal

from . import roster


def link_for(club: Club, role: str) -> Link:
    return club.links.get(role=role, player=None)


def working() -> QuerySet[Link]:
    return Link.objects.exclude(expires_at__lte=timezone.now())


def check_works(link: Link) -> None:
    if not working().filter(pk=link.pk, club__deleted_at=None).exists():
        raise Link.DoesNotExist


def count_change(link: Link) -> None:
    """Anyone in a group chat may hold a link that no scorer has approved, so it is rationed."""
    if link.approved or link.role == Link.Role.SCORER:
        return
    link.refresh_from_db(fields=["changes", "counted_since"])
    now = timezone.now()
    if not link.counted_since or now - link.counted_since > timedelta(hours=1):
        save_changes(link, {"changes": 1, "counted_since": now})
    elif link.changes < limits.UNAPPROVED_AN_HOUR:
        save_changes(link, {"changes": link.changes + 1})
    else:
        raise Refusal(_("That is too many changes in one hour. Wait, or ask a scorer."))


def revoke(link: Link) -> None:
    """With every phone that was added from it."""
    Link.objects.filter(pk=link.pk).delete()
    roster.remove_strays(link.club)


def replace_link(link: Link, secret: str = "", spared: Link | None = None) -> Link:
    """Whatever its holders could have come by or read goes with it, but for the `spared` claim."""
    club, links = link.club, link.club.links
    if link.role == Link.Role.SCORER:
        own = spared.pk if spared and spared.role == Link.Role.PLAYER else ""
        links.filter(pk=own).update(via=None, approved=True)
        links.exclude(player=None).exclude(pk=own).delete()
        club.tvs.all().delete()
        for role in (Link.Role.INVITE, Link.Role.WATCH):
            replace_link(link_for(club, role))
    elif link.role == Link.Role.INVITE:
        # A phone that a scorer has approved no longer rests on the link that it came by.
        unapproved = links.filter(role=Link.Role.PLAYER, approved=False)
        links.filter(approved=True, via__in=unapproved).update(via=None)
        unapproved.filter(via=None).delete()
    elif link.role == Link.Role.WATCH:
        links.filter(role=Link.Role.SEAT).delete()
    # The post that made the club could otherwise be sent again for the new scorer link.
    Club.objects.filter(pk=club.pk).update(made_by=None)
    revoke(link)
    return links.create(secret=secret or new_secret(), role=link.role)
