"""The product's own settings, with the baseline's address and a query counter added."""

from pubgames.settings import *  # noqa: F403
from pubgames.settings import MIDDLEWARE as USUAL_MIDDLEWARE

ROOT_URLCONF = "benchmark.baseline"
MIDDLEWARE = ["benchmark.baseline.count_queries", *USUAL_MIDDLEWARE]
