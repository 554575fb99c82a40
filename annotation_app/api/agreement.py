"""Agreement: its figures, their trend, and the units behind them."""

from dataclasses import fields
from typing import get_args

import numpy as np
from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions.showing import show_units, view_for_figures
from annotation_app.api.endpoint import Data, PageSerializer, Shape, endpoint, id_field
from annotation_app.api.side_by_side import ComparedUnitSerializer, FigureSerializer, people_field
from annotation_app.models import Role
from annotation_app.queries.agreement import Which, agreement_of, matrix_of, trend_of, units_behind
from annotation_app.queries.compared import Basis, Compared, Scope
from annotation_app.queries.disputes import Disputes
from ml_service.agreement.bands import BANDS, Verdict
from ml_service.agreement.labels import COEFFICIENTS


class ScopeSerializer(Shape):
    layer = id_field(required=False, help_text="Else the first in use.")
    basis = serializers.ChoiceField(
        get_args(Basis),
        required=False,
        help_text="Else the reference sample if it has 50 such units, unless the whole corpus "
        "is double-coded without suggestions.",
    )
    round = serializers.IntegerField(min_value=1, max_value=2**31, required=False)
    annotators = serializers.ListField(
        child=id_field(),
        max_length=500,
        required=False,
        help_text="One: the units that they answered. Several: only their answers.",
    )
    field = serializers.CharField(required=False, trim_whitespace=False, help_text="Of metadata.")
    value = serializers.CharField(required=False, trim_whitespace=False)
    guideline = serializers.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    suggestions = serializers.BooleanField(
        required=False, allow_null=True, default=None, help_text="Whether any were shown."
    )


def scope_in(query: Data) -> Scope:
    """Takes its keys out of the query."""
    return Scope(
        **{each.name: query.pop(each.name) for each in fields(Scope) if each.name in query}
    )


class AgreementQuerySerializer(ScopeSerializer):
    coefficient = serializers.ChoiceField(COEFFICIENTS, default="cohen", help_text="For verdicts.")
    bands = serializers.ChoiceField(list(BANDS), default="krippendorff")


class CoefficientsSerializer(Shape):
    cohen = FigureSerializer(help_text="The mean over pairs, with more than two annotators.")
    fleiss = FigureSerializer()
    alpha = FigureSerializer()


class SpanFiguresSerializer(Shape):
    exact_f1 = FigureSerializer()
    overlap_f1 = FigureSerializer()
    jaccard = FigureSerializer(help_text="Of characters: marked by all, over marked by any.")
    spans = serializers.IntegerField(help_text="Once for each answer that one is compared with.")
    exact = serializers.IntegerField()
    overlapping = serializers.IntegerField()


class LabelFiguresSerializer(CoefficientsSerializer):
    """In a layer of spans, the coefficients and shares are about tokens."""

    id = serializers.IntegerField()
    name = serializers.CharField()
    path = serializers.CharField()
    parent = serializers.IntegerField(allow_null=True)  # type: ignore[assignment]
    finest = serializers.BooleanField(help_text="A step, or a move that has none.")
    verdict = serializers.ChoiceField(get_args(Verdict))
    percent = FigureSerializer()
    positive = FigureSerializer(help_text="Of one person's yeses, the share that the other gave.")
    prevalence = FigureSerializer()
    positives = serializers.IntegerField(help_text="Units where anyone gave the label.")
    disagreements = serializers.IntegerField(help_text="Units.")
    given_move = CoefficientsSerializer(allow_null=True, help_text="Where both gave the move.")
    spans = SpanFiguresSerializer(allow_null=True)


class LevelSerializer(CoefficientsSerializer):
    """Whole answers. With several labels to a unit, the kappas are pooled over the labels."""

    percent = FigureSerializer(help_text="Identical answers.")
    distance = serializers.CharField(help_text="Alpha's: `nominal`, `masi` or `ordinal`.")
    mean = CoefficientsSerializer(help_text="Over the level's labels that have enough data.")


class ScaleFiguresSerializer(Shape):
    nominal = FigureSerializer(help_text="Alpha, as are `ordinal` and `interval`.")
    ordinal = FigureSerializer()
    interval = FigureSerializer()
    linear = FigureSerializer(help_text="Weighted kappa, as is `quadratic`.")
    quadratic = FigureSerializer()
    pearson = FigureSerializer()


class ConfusionSerializer(Shape):
    first = serializers.IntegerField()
    second = serializers.IntegerField()
    pairs = serializers.IntegerField(help_text="Of answers, or of tokens in a layer of spans.")


class BandSerializer(Shape):
    name = serializers.CharField()
    low = serializers.FloatField()


class AgreementSerializer(Shape):
    layer = serializers.IntegerField()
    basis = serializers.ChoiceField(get_args(Basis))
    units = serializers.IntegerField()
    annotators = serializers.IntegerField()
    coverage = serializers.FloatField(
        allow_null=True, help_text="The share of the corpus that the sample stands for so far."
    )
    withheld = serializers.IntegerField(help_text="Left out, as you may still be asked them.")
    bands = BandSerializer(many=True)
    verdict = serializers.ChoiceField(get_args(Verdict), help_text="On `fine.alpha`.")
    discuss = people_field(help_text="The labels to discuss next.")
    fine = LevelSerializer(help_text="Steps, and moves that have none.")
    coarse = LevelSerializer(help_text="Moves. Undefined for a flat schema.")
    scale = ScaleFiguresSerializer(allow_null=True)
    spans = SpanFiguresSerializer(allow_null=True)
    outcomes = serializers.DictField(
        child=serializers.IntegerField(),
        allow_null=True,
        help_text="Spans of each pair's later annotator against the earlier's: `correct`, "
        "`wrong_span`, `wrong_label`, `both_wrong`, `unnecessary` and `missing`.",
    )
    labels = LabelFiguresSerializer(many=True, help_text="Each move, then its steps.")
    confusions = ConfusionSerializer(many=True)


class AgreementView(APIView):
    @endpoint(
        "get_agreement",
        role=Role.REVIEWER,
        query=AgreementQuerySerializer,
        returns=AgreementSerializer,
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """Every measure for each move and step and overall, on answers that were given blind."""
        return agreement_of(view_for_figures(visit), scope_in(query), **query)


class TrendQuerySerializer(ScopeSerializer):
    label = id_field(required=False, help_text="Else the mean over the finest labels.")  # type: ignore[assignment]


class RoundFiguresSerializer(CoefficientsSerializer):
    round = serializers.IntegerField()
    name = serializers.CharField()
    units = serializers.IntegerField()


class TrendView(APIView):
    @endpoint(
        "get_agreement_trend",
        role=Role.REVIEWER,
        query=TrendQuerySerializer,
        returns=RoundFiguresSerializer,
        many=True,
    )
    def get(self, visit: Visit, query: Data) -> object:
        """Each round's figures. A unit counts in a round that brought it a further answer."""
        return trend_of(view_for_figures(visit), scope_in(query), query.get("label"))


class NameSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()


class TeamSerializer(Shape):
    first = serializers.IntegerField()
    second = serializers.IntegerField()
    cohen = FigureSerializer()
    percent = FigureSerializer()


class MatrixSerializer(Shape):
    annotators = NameSerializer(many=True, help_text="The 20 with the most compared answers.")
    more = serializers.IntegerField(help_text="Others, whom the `annotators` filter can bring in.")
    pairs = TeamSerializer(many=True, help_text="Those who have units in common.")


class MatrixView(APIView):
    @endpoint(
        "get_agreement_matrix", role=Role.REVIEWER, query=ScopeSerializer, returns=MatrixSerializer
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """Cohen's kappa for each two annotators, on whole answers at the level of steps."""
        return matrix_of(view_for_figures(visit), scope_in(query))


class BehindQuerySerializer(ScopeSerializer, PageSerializer):
    which = serializers.ChoiceField(get_args(Which), default="disagreed")
    label = id_field(required=False)  # type: ignore[assignment]
    other = id_field(required=False, help_text="With `label`: the units that confuse the two.")


class ComparedPageSerializer(Shape):
    total = serializers.IntegerField()
    units = ComparedUnitSerializer(many=True)


class BehindView(APIView):
    @endpoint(
        "list_compared_units",
        role=Role.REVIEWER,
        query=BehindQuerySerializer,
        returns=ComparedPageSerializer,
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """The units behind a figure, with the answers as they entered it."""
        view, offset, limit = view_for_figures(visit), query.pop("offset"), query.pop("limit")
        compared = Compared(view, scope_in(query))
        rows = np.flatnonzero(units_behind(compared, **query))
        units = show_units(Disputes(view), rows[offset : offset + limit], compared.annotations)
        return {"total": len(rows), "units": units}
