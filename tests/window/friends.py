"""The steps of a game with a friend, in the window."""

from desktop import clipboard, wait_for


def invite(window, name, address=None):
    window.keys("ctrl+shift+n")
    window.focus("Play a Friend")
    if address:
        window.pick("Kind of Game", "Live")
        window.click("Address of", "text")
        window.type(address)
    window.click("Your Name", "text")
    window.type(name)
    window.keys("Return")


def copy_link(window, title):
    """From the dialog that is open, which then closes."""
    window.focus(title)
    link = wait_for(lambda: window.text("Link$"))
    window.click("Copy Link$", "push button")
    window.wait_until_closed(title)
    assert wait_for(lambda: clipboard() == link)
    return link


def sow_last(window):
    before = window.board()
    window.keys(wait_for(window.playable)[-1][1])
    wait_for(lambda: window.board() != before, window.names)
