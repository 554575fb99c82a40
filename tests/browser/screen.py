"""An annotator's hands and eyes on the annotation screen."""

from playwright.sync_api import expect

POINT_IN_CHARACTER = """(unit, [index, share]) => {
    const walker = document.createTreeWalker(unit, NodeFilter.SHOW_TEXT);
    while (index >= walker.nextNode().length) index -= walker.currentNode.length;
    const [node, range] = [walker.currentNode, new Range()];
    const { segment } = new Intl.Segmenter().segment(node.data).containing(index);
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const box = [...range.getClientRects()].find(({ width }) => width > 0);
    return [box.left + share * box.width, box.top + box.height / 2];
}"""


def whole(text, *spans, labels=None):
    """An exchange line of one unit. Each span is the words to mark and their label."""
    unit = {"start": 0, "end": len(text)} | ({"labels": labels or []} if labels or spans else {})
    marked = [
        {"start": text.index(words), "end": text.index(words) + len(words), "label": label}
        for words, label in spans
    ]
    return {"text": text, "units": [unit]} | ({"spans": marked} if marked else {})


def define_spans(project, outline="Name\nPlace", alone=True):
    layers = project.schema()["layers"]
    project.post(f"layers/{layers[1]['id']}/outline", text=outline)
    if alone:
        for label in layers[0]["labels"]:
            if label["parent"] is None:
                project.delete(f"labels/{label['id']}")


def define_three_layers(project):
    define_spans(project, alone=False)
    project.post("layers", name="Tone", kind="scale", points=["Negative", "Neutral", "Positive"])


class Screen:
    def __init__(self, page, member):
        self.page, self.member = page, member
        self.unit = page.locator(".unit")
        self.search = page.get_by_label("Search all labels")
        self.choices = page.locator(".choices .choice-name")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def at(self, offset, share=0.5):
        """A point in the unit's character that begins at this code point."""
        index = len(self.unit.text_content()[:offset].encode("utf-16-le")) // 2
        return self.unit.evaluate(POINT_IN_CHARACTER, [index, share])

    def click(self, offset, share=0.5, holding=None):
        if holding:
            self.page.keyboard.down(holding)
        self.page.mouse.click(*self.at(offset, share))
        if holding:
            self.page.keyboard.up(holding)

    def tap(self, offset):
        self.page.touchscreen.tap(*self.at(offset))

    def drag(self, start, end):
        self.page.mouse.move(*self.at(start, 0.2))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(end - 1, 0.8))
        self.page.mouse.up()

    def listed(self, digit):
        """The path of a numbered label, since the order may be a model's."""
        return self.choices.nth(digit - 1).text_content().replace(" / ", "/")

    def marked(self):
        """The highlighted text exactly, which `to_have_text` would tidy."""
        return self.page.locator(".marked").all_text_contents()

    def answers(self):
        """What the server has, in the order of the units, once everything has been saved."""
        self.sees("All saved")
        units = sorted(self.member.get("units", limit=100)["units"], key=lambda unit: unit["id"])
        return [given for unit in units for given in unit["answers"] if given["own"]]

    def _parts(self, part):
        answers = self.answers()
        layers = self.member.schema()["layers"]
        paths = {label["id"]: label["path"] for layer in layers for label in layer["labels"]}
        for own in answers:
            yield own, paths, [x for value in own["answer"].values() for x in value.get(part, [])]

    def labels(self, part="labels"):
        return [
            "skipped" if own["skipped"] else [paths[label] for label in labels]
            for own, paths, labels in self._parts(part)
        ]

    def spans(self):
        return [
            [(span["start"], span["end"], paths[span["label"]]) for span in spans]
            for _, paths, spans in self._parts("spans")
        ]
