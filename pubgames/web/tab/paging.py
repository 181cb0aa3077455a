from pubgames.web.access import ClubRequest

LAST_PAGE = 99_999


def page_number(request: ClubRequest) -> int:
    """Anything that is not a page's number means the first."""
    try:
        return min(max(int(request.GET.get("page", "")), 1), LAST_PAGE)
    except ValueError:
        return 1
