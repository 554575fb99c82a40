"""A meeting on a weak label: reasons, outcomes, and sending answers back."""

from playwright.sync_api import expect

from tests.support.corpora import labelled, sentences

PAY = "Offer/Pay"


def disagree(project, count):
    """The annotator `kim` gives every unit the label, and an imported annotator gives none."""
    kim = project.invite(f"kim{project.project}")
    project.patch("", overlap=2)
    project.import_lines([labelled(line, "Other", annotator="coder") for line in sentences(count)])
    project.start()
    assert len(kim.work(lambda _: [PAY])) == count
    return kim


def click(scope, name):
    scope.get_by_role("button", name=name).click()


def test_a_meeting_ends_in_a_rule_and_another_look(site, project, open_page, signed_in, audit):
    kim = disagree(project, 4)
    address = f"/projects/{project.project}/discussion"
    page = open_page(site, address, storage_state=signed_in)
    with page.expect_request(lambda asked: "basis=double_coded" in asked.url):
        page.reload()
    click(page, "Any label")
    page.keyboard.type("pay\n")
    click(page, "Draw 4 cases at random")
    first, second, third, fourth = (page.get_by_role("region", name=f"Case {n}") for n in "1234")
    first.get_by_label("Your reason").fill("Half a thou")

    theirs = open_page(site, address, kim.name)
    expect(theirs.get_by_role("row").last.get_by_role("cell")).to_have_text(list("4040000"))
    theirs.get_by_role("link", name=PAY).click()
    theirs.get_by_label("Your reason").first.fill("It names money.")
    theirs.keyboard.press("Control+Enter")
    expect(theirs.get_by_role("button", name="Shared")).to_be_visible()
    expect(theirs.get_by_role("group", name="Outcome")).to_have_count(0)

    expect(first.get_by_role("listitem").filter(has_text=kim.name)).to_contain_text("names money")
    page.keyboard.type("ght")
    expect(first.get_by_label("Your reason")).to_have_value("Half a thought")

    click(first, "Write a rule")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("radio", name=kim.name).check()
    dialog.get_by_label("Rule").fill("Any sum is pay.")
    audit(page, "a rule")
    click(dialog, "Add to the guidelines")
    expect(first.get_by_role("link", name="In the guidelines since version 1")).to_be_visible()
    assert "Any sum is pay." in project.get("guidelines/1")["text"]

    click(second, "Park until")
    expect(second).to_contain_text("Parked until the next round")
    click(third, "Settle without a rule")
    dialog.get_by_role("radio", name="coder").check()
    click(dialog, "Settle")
    click(fourth, "Escalate")
    click(dialog, "Escalate")
    expect(page.get_by_text("0 of 4 cases open.")).to_be_visible()
    (topic,) = project.get("discussions")
    assert [topic[each] for each in ("rule", "parked", "settled", "escalated")] == [1, 1, 1, 1]

    click(first, "Send back for another look")
    expect(dialog).to_contain_text("4 answers on 4 units")
    audit(page, "sending back")
    click(dialog, "Send back")
    expect(page.get_by_text("0 of 4 answers looked at again")).to_be_visible()
    audit(page, "outcomes")
    assert kim.claim()[0]["second_look"]["reason"] == "Any sum is pay."
    click(page, "Cancel the rest")
    click(dialog, "Take them out")
    expect(page.get_by_text("None waiting")).to_be_visible()

    project.post("guidelines", text="Reworded.", base_version=1)
    theirs.reload()
    theirs.get_by_role("link", name="In the guidelines since version 1").click()
    expect(theirs.get_by_role("region", name="Version 1")).to_contain_text("Any sum is pay.")
    assert kim.get("")["guideline_read"] == 0


def test_answers_are_sent_back_from_the_labels_page(site, project, open_page, signed_in):
    kim = disagree(project, 1)
    page = open_page(site, f"/projects/{project.project}/labels", storage_state=signed_in)
    page.get_by_text("Pay", exact=True).click()
    click(page, "Send back for another look")
    page.get_by_label("Reason").fill("Pay has been split.")
    click(page.get_by_role("dialog"), "Send back")
    page.get_by_role("link", name="See the progress").click()
    expect(page.get_by_text("0 of 1 answer looked at again")).to_be_visible()
    assert kim.claim()[0]["second_look"]["reason"] == "Pay has been split."
