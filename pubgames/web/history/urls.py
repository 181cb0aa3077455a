from django.urls import path

from pubgames.web.night_picture import sharing
from pubgames.web.prints import sheet

from . import hall, history, player, season, season_form, session, stats

urlpatterns = [
    path("history/", history.history, name="history"),
    path("sessions/<int:session_id>/", session.session, name="session"),
    path("hall/", hall.hall, name="hall"),
    path("stats/", stats.stats, name="stats"),
    path("stats/<int:player_id>/", player.player_stats, name="player-stats"),
    path("sessions/<int:session_id>/sheet.pdf", sheet.sheet, name="sheet"),
    path("sessions/<int:session_id>/share/", sharing.share, name="share-night"),
    path("sessions/<int:session_id>/picture.png", sharing.night_picture, name="night-picture"),
    path("seasons/", season.season, name="seasons"),
    path("seasons/new/", season_form.edit, name="new-season"),
    path("seasons/s<int:season_id>/edit/", season_form.edit, name="edit-season"),
    path("seasons/<slug:season_key>/", season.season, name="season"),
    path("seasons/<slug:season_key>/table.pdf", season.printed, name="season-table"),
]
