from django.urls import path

from . import blank, scorecard, sheet, symbol

urlpatterns = [
    path("games/<int:number>/scorecard.pdf", scorecard.scorecard),
    path("sessions/<int:session_id>/sheet.pdf", sheet.sheet),
    path("blank/", blank.blank),
    path("players/<int:player_id>/symbol/", symbol.symbol),
]
