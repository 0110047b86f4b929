"""A player's thumb, for the tests of the play screen."""

FIRE = "acw-cavalry/fire.html?battle=brandy-station"
SHOT = f"{FIRE}&weapon=SC&sp=4&range=1"  # 4 SP x 3 is 12, in column 9-13.
CARBINE = "SC (Breech-load Carbine)"


class Thumb:
    """Taps only what a player can see and reach, and counts its taps."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, selector):
        self.page.click(selector)
        self.taps += 1

    def choose(self, stage="", **inputs):
        """Tap a chip, or a key of the dice, for each input in turn."""
        for name, value in inputs.items():
            self.tap(f'[data-stage="{stage}"] button[name="{name}"][value="{value}"]')

    def press(self, words, within=".play"):
        self.tap(f'{within} button:text-is("{words}")')

    def read(self, selector):
        return " ".join(self.page.inner_text(selector).split())

    def read_all(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_inner_texts()]

    @property
    def stages(self):
        return self.page.eval_on_selector_all(
            "[data-stage]", "cards => cards.map((card) => card.dataset.stage)"
        )

    @property
    def results(self):
        return self.read_all(".readout .result")

    @property
    def orders(self):
        return self.read_all("#summary .order > b")

    @property
    def chosen(self):
        return self.page.eval_on_selector_all(
            "#resolve [name][aria-pressed=true]",
            "keys => keys.map((key) => `${key.name}=${key.value}`)",
        )
