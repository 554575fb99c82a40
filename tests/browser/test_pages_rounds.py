"""Planning rounds, and handing on work."""

import pytest
from playwright.sync_api import expect

from tests.support.corpora import sentences, truth


@pytest.fixture(scope="module")
def colleagues(admin):
    lobby = admin.create_project("Lobby")
    return [lobby.invite(name) for name in ("kim", "sam")]


@pytest.fixture
def page(site, project, colleagues, open_page, signed_in):
    project.post("members", username="kim", role="annotator")
    project.post("members", username="sam", role="reviewer")
    project.import_lines(sentences(30))
    project.start()
    return open_page(site, f"/projects/{project.project}/rounds", storage_state=signed_in)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_pilot_is_followed_by_everything_by_two(page, project, colleagues, audit):
    press(page, "Change the plan")
    press(page, "A pilot by one expert")
    page.get_by_label("Units", exact=True).fill("4")
    expect(page.get_by_text("lead will give 4 answers to 4 units.")).to_be_visible()
    audit(page, "plan")
    press(page, "Save the plan")
    expect(page.get_by_role("row", name="lead")).to_contain_text("0 of 4")
    pilot = project.work(truth)
    assert len(pilot) == 4

    press(page, "Start round 2")
    page.get_by_label("Name").fill("Main")
    press(page, "Everything by two")
    press(page, "Start the round")
    expect(page.get_by_role("heading", name="Round 2: Main")).to_be_visible()
    link = page.get_by_role("link", name="Round 1")
    expect(link).to_have_attribute("href", f"/projects/{project.project}/agreement?round=1")
    audit(page, "rounds")
    current = project.get("rounds")[-1]
    assert (current["overlap"], current["everyone"]) == (2, True)
    second = colleagues[0].inside(project.project).work(truth)
    assert {each["unit"] for each in pilot} <= {each["unit"] for each in second}


def test_quotas_are_filled_in_checked_and_handed_on(page, project, audit):
    press(page, "Change the plan")
    press(page, "A share by three")
    page.get_by_label("Limit the number of units").check()
    page.get_by_label("Units", exact=True).fill("15")
    expect(page.get_by_label("Quota for kim")).to_have_value("7")
    page.get_by_label("Quota for kim").fill("1")
    expect(
        page.get_by_text("15 units need 21 answers, and the quotas add up to 15")
    ).to_be_visible()
    page.get_by_label("Quota for sam").fill("13")
    expect(page.get_by_text("The quotas are too uneven")).to_be_visible()
    page.get_by_label("Quota for kim").fill("6")
    page.get_by_label("Quota for sam").fill("8")
    expect(page.get_by_text("will give 21 answers to about 15 units")).to_be_visible()
    press(page, "Save the plan")

    press(page, "Hand on the work of kim")
    audit(page, "hand on")
    press(page, "Hand on")
    expect(page.get_by_role("row", name="sam")).to_contain_text("0 of 11")
    [plan] = project.get("rounds")
    assert [part["quota"] for part in plan["people"]] == [10, 0, 11]
    assert (plan["share"], plan["share_overlap"]) == (0.2, 3)


def test_a_reviewer_only_looks(page, site, project, open_page):
    page = open_page(site, f"/projects/{project.project}/rounds", "sam")
    expect(page.get_by_role("row", name="kim")).to_be_visible()
    expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)
