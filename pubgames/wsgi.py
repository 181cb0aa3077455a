import os

from django.core.wsgi import get_wsgi_application

from pubgames.hosting import serving

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pubgames.settings")
application = get_wsgi_application()
serving.begin()
