"""A frozen model as the zip file that `movestep predict` reads."""

import io
import json
import zipfile

from annotation_app.errors import NotFound
from annotation_app.models import FrozenFiles, Project
from annotation_app.queries.auto_codes import applied_coding
from annotation_app.queries.frozen import newest_model
from ml_service.storage import METHOD_FILE, MODEL_FILE, THRESHOLDS_FILE


def model_file(project: Project) -> tuple[int, bytes]:
    """The number and the file of the applied model, with its thresholds, or else of the newest."""
    coding = applied_coding(project)
    model = coding.model if coding else newest_model(project)
    if model is None:
        raise NotFound("No model has been frozen yet.")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(MODEL_FILE, bytes(FrozenFiles.objects.get(model=model).weights))
        method = model.method | {"model": model.number, "seed": model.seed}
        archive.writestr(METHOD_FILE, json.dumps(method, indent=2))
        if coding and coding.target is not None:
            by_column = dict(coding.thresholds)
            rules = {"model": model.number, "target": coding.target, "together": coding.together}
            listed = [by_column.get(column) for column in range(len(model.labels))]
            archive.writestr(THRESHOLDS_FILE, json.dumps(rules | {"thresholds": listed}, indent=2))
    return model.number, file.getvalue()
