"""PDF scorecards and session sheets: plain data in, bytes out."""

import os

from django.conf import settings

# A program may print without the rest of the app, and then prints in English.
if not settings.configured and "DJANGO_SETTINGS_MODULE" not in os.environ:
    settings.configure(USE_I18N=False, LANGUAGE_CODE="en")
