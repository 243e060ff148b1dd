"""A live widget on a page, as the browser tests work it."""

import re


class Widget:
    """One live widget on the page."""

    def __init__(self, root):
        from playwright.sync_api import expect

        self.root, self.expect = root, expect
        expect.set_options(timeout=30_000)

    def button(self, label):
        label = f"Square {label}" if isinstance(label, int) else label
        return self.root.get_by_role("button", name=re.compile(f"^{label}($|:|, )"))

    def press(self, *labels):
        for label in labels:
            self.button(label).click()

    def control(self, label):
        return self.root.locator(".ttt-controls").get_by_label(label, exact=True)

    def slider(self, label):
        return self.root.get_by_role("slider", name=label, exact=True)

    def settle(self):
        self.expect(self.root.locator(".ttt-body")).to_have_attribute("aria-busy", "false")

    def labelled(self, pattern):
        buttons = self.root.get_by_role("button", name=re.compile(pattern))
        return [button.get_attribute("aria-label") for button in buttons.all()]

    def shows(self, words):
        """Wait for `words` in the scene, where a panel may end at any space."""
        pattern = re.compile(r"\s*".join(map(re.escape, words.split())))
        self.expect(self.root.locator(".ttt-scene")).to_have_text(pattern)

    def holds(self, marks):
        labels = [f"Square {i}: {mark}".replace(".", "blank") for i, mark in enumerate(marks, 1)]
        self.settle()
        assert self.labelled("^Square") == labels

    def free_squares(self):
        return self.root.get_by_role("button", name=re.compile(r"^Square \d+: blank"))
