from django.urls import path

from . import hall, history, player, session, stats

urlpatterns = [
    path("history/", history.history),
    path("sessions/<int:session_id>/", session.session),
    path("stats/", stats.stats),
    path("stats/<int:player_id>/", player.player_stats),
    path("hall/", hall.hall),
]
