"""Reading the tab's pages as a phone would."""

import html
import re


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def hidden_fields(markup):
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', markup)
    return {name: html.unescape(value) for name, value in found}


def lines_on(client, address):
    """What each Paid button on the page would post."""
    forms = re.findall(r"<form.*?</form>", client.get(address).text, re.DOTALL)
    return [hidden_fields(form) for form in forms if ">Paid<" in form]
