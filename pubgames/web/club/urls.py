from django.urls import path

from . import deleting, export, hub, links, traditions

urlpatterns = [
    path("links/", links.links),
    path("phone/", links.phone),
    path("club/", hub.hub),
    path("club/traditions/", traditions.traditions),
    path("club/traditions/remove/", traditions.remove),
    path("club/export/", export.export),
    path("club/delete/", deleting.delete),
]
