"""Steps through the page that several subjects share."""

from tests.support.browser import confirm, press, says


def join(page, name="Sam", verb="Join"):
    page.get_by_label("Your name").fill(name)
    press(page, verb)
    return page


def try_as(page, name, field="Your name"):
    page.get_by_label(field).fill(name)
    press(page, "Try it")
    return page


def give_up(page):
    says(page, "Your guess")
    press(page, "Resign")
    confirm(page)
    press(page, "Standings")
    return page
