from django.urls import path

from pubgames.web.imports import importing
from pubgames.web.tv import adding

from . import deleting, export, hub, links

urlpatterns = [
    path("links/", links.links, name="links"),
    path("tv/", adding.add_tv, name="add-tv"),
    path("phone/", links.phone, name="phone"),
    path("club/", hub.hub, name="club"),
    path("club/export/", export.export, name="export"),
    path("club/import/", importing.import_sheet, name="import-sheet"),
    path("club/imports/<int:sheet_id>/", importing.imported, name="imported"),
    path("club/delete/", deleting.delete, name="delete-club"),
    path("club/restore/", deleting.restore, name="restore-club"),
]
