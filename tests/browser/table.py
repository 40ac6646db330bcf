"""A table on a page, used as a player would use it."""

import re

from playwright.sync_api import expect

from platanina_widget.core.cards import spoken
from platanina_widget.core.stacks import face_up


def show_table(lab, arguments, width=850):
    """Show `w = pw.Solitaire(ARGUMENTS)` at a given width."""
    output = lab.show(f"w = pw.Solitaire({arguments})\nw.layout.width = '{width}px'\nw")
    return Table(output.locator(".pw-table"))


class Table:
    def __init__(self, root):
        self.root = root
        self.page = root.page
        self.notice = root.locator(".pw-notice > span")
        self.counter = root.locator(".pw-counter")
        expect(root.locator(".pw-felt[data-layout]")).to_be_visible()
        root.scroll_into_view_if_needed()

    def stack(self, place):
        return self.root.locator(f'.pw-stack[data-place="{place}"]').first

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True).first

    def point(self, place):
        """A point on the top card of a stack."""
        box = self.stack(place).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] - box["width"] * 0.7

    def lift(self, source, target):
        """Drag a card over another stack, and keep holding it."""
        start, end = self.point(source), self.point(target)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)

    def drag(self, source, target):
        self.lift(source, target)
        self.page.mouse.up()

    def click(self, place):
        self.page.mouse.click(*self.point(place))

    def play(self, move):
        """Make a move by pointer, and wait for Python to take it."""
        if move == "redeal":
            self.button("Redeal").click()
        elif move in ("draw", "recycle"):
            self.page.wait_for_timeout(400 * (move == "recycle"))  # Or it is half a double click.
            self.click("s")
        else:
            self.drag(*move.split("-"))
        self.answered()

    def answered(self):
        self._until("root => root.hasAttribute('data-settled')")

    def at_rest(self):
        """Wait until Python has answered and no card moves."""
        self.answered()
        self.root.evaluate("() => new Promise(requestAnimationFrame)")
        self._until("root => root.matches('[data-settled]:not(:has([data-moving]))')")

    def targets(self):
        return self.root.locator(".pw-stack[data-target]").evaluate_all(
            "stacks => [...new Set(stacks.map(each => each.dataset.place))]"
        )

    def pixels(self):
        self.at_rest()
        return self.root.locator(".pw-cards").evaluate("canvas => canvas.toDataURL()")

    def expect_pixels(self, picture, same=True):
        self.page.wait_for_function(
            "([canvas, picture, same]) => (canvas.toDataURL() === picture) === same",
            arg=[self.root.locator(".pw-cards").element_handle(), picture, same],
            polling=100,
        )

    def expect_step(self, step, steps):
        expect(self.counter).to_have_text(f"{step} / {steps}")

    def expect_to_show(self, position):
        """Every stack has the position's number of cards, and its top card if that is face up."""
        patterns = []
        for stack, cards in enumerate(position.stacks):
            hidden = face_up(position.rules, stack) == "none"
            top = cards and ("face down" if hidden else spoken(cards[-1]).text("en"))
            patterns.append(f": {top}(, .*)?; {len(cards)} in all$" if cards else ": empty$")
        for stack, pattern in enumerate(patterns):
            button = self.root.locator(f'.pw-stack[data-stack="{stack}"]')
            expect(button).to_have_attribute("aria-label", re.compile(pattern))

    def _until(self, condition):
        self.page.wait_for_function(condition, arg=self.root.element_handle(), polling=10)
