import logging
import re

# What follows /link/ or /host/, even when it is mistyped, and a bare secret in a traceback.
SECRETS = re.compile(r"(?:(?<=/link/)|(?<=/host/))[^/\s]+|[0-9a-f]{32}")


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):
            record.exc_info = None  # the request was at fault, so a traceback tells nothing
        return SECRETS.sub("[secret]", super().format(record))
