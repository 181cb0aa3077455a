import os

import django

from pubgames.hosting import serving
from pubgames.web.reading import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pubgames.settings")
django.setup(set_prefix=False)
serving.begin()
application = Handler()
