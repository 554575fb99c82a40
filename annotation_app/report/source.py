"""One reader's view of a project, with what several sections ask of it."""

from annotation_app.codebook import LayerLabels
from annotation_app.index import Mask
from annotation_app.queries.auto_status import status_of
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.reference import Sample, reference_sample
from annotation_app.report.names import Names


class Source:
    def __init__(self, view: CorpusView, *, real_names: bool) -> None:
        self.view, self.project, self.index = view, view.project, view.index
        self.layers = view.codebook.in_use
        self.names = Names(view.project, real=real_names)
        self.sample: Sample = reference_sample(self.project, self.index)
        self.auto_coding = status_of(self.project)["applied"]
        self.imported: Mask = self.index.answers["imported"]

    def about(self, layer: LayerLabels | str) -> str:
        """Words that tell which layer is meant, where there are several."""
        name = layer if isinstance(layer, str) else layer.name
        return f" for “{name}”" if len(self.layers) > 1 else ""


def has_steps(layer: LayerLabels) -> bool:
    return any(layer.parents[label] for label in layer.active)
