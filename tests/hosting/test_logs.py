import logging

import pytest

from pubgames.hosting.logs import WithoutSecrets

SECRET = "0123456789abcdef" * 2


@pytest.mark.parametrize(
    "message",
    [f"/c/b/link/{SECRET}/", f"/host/{SECRET}", f"/host/{SECRET[:31]}/", f"(secret)=({SECRET})"],
)
def test_no_secret_reaches_the_log_whole_or_mistyped(message):
    record = logging.makeLogRecord({"name": "django.request", "msg": "%s", "args": (message,)})
    line = WithoutSecrets().format(record)
    assert "[secret]" in line and SECRET[:8] not in line
