import pytest

from annotation_app.errors import Refusal
from annotation_app.formats.outline import read_outline


def tree(text):
    labels = {}
    for move, step, definition in read_outline(text):
        path = f"{move} > {step}" if step else move
        labels[path] = labels.get(path) or definition
    return labels


@pytest.mark.parametrize(
    "text",
    [
        "Employer\tMission\twhat for\nEmployer\tSize\t\nOffer\tPay\t\n",
        "Employer\tMission\twhat for\r\n\tSize\t\r\nOffer\tPay\t\r\n",
        'Move\tStep\tDefinition\nEmployer\t\t\n\tMission\t"what for"\n\tSize\nOffer\tPay',
        "No.\tDefinition\tMoves\tSteps\n"
        "1\twhat for\tEmployer\tMission\n2\t\t\tSize\n3\t\tOffer\tPay",
        "1.\tEmployer\na.\tMission – what for\nb.\tSize\n2.\tOffer\na.\tPay",
        "1\tEmployer\n\t1.1\tMission - what for\n\t1.2\tSize\n2\tOffer\n\t2.1\tPay",
        "1. Employer\n1.1 Mission: what for\n1.2 Size\n2. Offer\n2.1 Pay",
        "I.\tEmployer\nA.\tMission\twhat for\nB.\tSize\nII.\tOffer\nA.\tPay",
        "•\tEmployer\no\tMission — what for\no\tSize\n•\tOffer\no\tPay",
        "Employer\n- Mission: what for\n- Size\nOffer\n- Pay",
        "Employer/Mission: what for\nEmployer/Size\nOffer/Pay",
    ],
)
def test_a_codebook_reads_the_same_wherever_it_was_copied_from(text):
    assert tree(text) == {
        "Employer": "",
        "Employer > Mission": "what for",
        "Employer > Size": "",
        "Offer": "",
        "Offer > Pay": "",
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Aim\tWhy\nMethod\tHow", {"Aim": "Why", "Method": "How"}),
        ("Label\tDefinition\nAim\tWhy", {"Aim": "Why"}),
        ("Aim\tGap\nAim\tGoal", {"Aim": "", "Aim > Gap": "", "Aim > Goal": ""}),
        ("Aim\tGap\n\tGoal", {"Aim": "", "Aim > Gap": "", "Aim > Goal": ""}),
        ('Aim\tGap\t"one\ntwo"', {"Aim": "", "Aim > Gap": "one\ntwo"}),
        ("Pay\nPay/benefits\nYes/no", {"Pay": "", "Pay/benefits": "", "Yes/no": ""}),
        ("Skill - Soft\nSkill - Hard", {"Skill - Soft": "", "Skill - Hard": ""}),
        ("1. Aim\n2. Method\nOther", {"Aim": "", "Method": "", "Other": ""}),
        ("Move 1 – Aim\nStep 1 – Gap", {"Move 1 – Aim": "", "Move 1 – Aim > Step 1 – Gap": ""}),
        ("1. A\nh. B\ni. C", {"A": "", "A > B": "", "A > C": ""}),
        ("E. coli", {"E. coli": ""}),
    ],
)
def test_lists_that_could_be_taken_two_ways(text, expected):
    assert tree(text) == expected


@pytest.mark.parametrize("text", ["1.\tA\na.\tB\ni.\tC", "1. A\n1.1 B\n1.1.1 C"])
def test_a_third_level_of_numbering_is_refused(text):
    with pytest.raises(Refusal, match="Line 3"):
        read_outline(text)
