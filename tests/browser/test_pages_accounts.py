"""Signing in, one-time links, the account page, users and members."""

import pytest
from playwright.sync_api import expect

from tests.support.api import PASSWORD, Person
from tests.support.server import QUICK_AND_SEEDED, Install


@pytest.fixture(scope="module")
def project(admin):
    return admin.create_project("Letters")


def sign_in(page, name, password=PASSWORD):
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


def test_the_first_account_is_made_through_the_printed_link(open_page):
    with Install(QUICK_AND_SEEDED) as fresh:
        page = open_page(fresh.serve(worker=False))
        expect(page.get_by_text("link that is printed in the terminal")).to_be_visible()

        page.goto(fresh.setup_link)
        sign_in(page, "maria", "password")
        expect(page.get_by_role("alert")).to_contain_text("common")
        sign_in(page, "maria")
        expect(page.get_by_text("No projects yet")).to_be_visible()

        page.goto(fresh.setup_link)
        expect(page.get_by_role("heading", name="This link does not work")).to_be_visible()


def test_signing_in_leads_to_the_wanted_page_and_signing_out_forgets_it(site, project, open_page):
    project.invite("ola")
    page = open_page(site, f"/projects/{project.project}/settings")
    sign_in(page, "lead", "not-the-password")
    expect(page.get_by_role("alert")).to_contain_text("not right")
    sign_in(page, "lead")
    expect(page.get_by_label("Name")).to_have_value("Letters")

    page.get_by_role("button", name="Menu of lead").click()
    page.get_by_role("button", name="Sign out").click()
    sign_in(page, "ola")
    page.get_by_role("link", name="Letters").click()
    links = page.get_by_role("navigation", name="Project").get_by_role("link")
    expect(links).to_have_text(["Annotate", "Read", "Corpus", "Labels", "Guidelines", "Discussion"])
    expect(page).to_have_url(f"{site.url}/projects/{project.project}/annotate")


def test_an_expired_session_brings_up_the_sign_in_form(site, project, open_page):
    page = open_page(site, f"/projects/{project.project}/settings", "lead")
    page.get_by_label("Batch size").fill("10")
    page.context.clear_cookies()
    page.get_by_role("button", name="Save settings").click()
    sign_in(page, "lead")
    expect(page.get_by_label("Batch size")).to_have_value("50")


def test_an_invitation_is_copied_without_the_clipboard_api_and_used(site, project, open_page):
    page = open_page(site, f"/projects/{project.project}/members", "lead")
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_label("Invite as").select_option("Reviewer")
    page.get_by_role("button", name="Create link").click()
    page.get_by_role("button", name="Copy").click()
    page.get_by_label("For whom").press("ControlOrMeta+v")
    link = page.get_by_label("Invitation link").input_value()
    expect(page.get_by_label("For whom")).to_have_value(link)

    guest = open_page(site, link)
    sign_in(guest, "kim")
    expect(guest.get_by_text("This project has not started")).to_be_visible()

    page.reload()
    expect(page.get_by_label("Role of kim")).to_have_value("reviewer")
    page.get_by_label("kim codes").click()
    page.get_by_role("button", name="Remove kim").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_label("Role of kim")).to_have_count(0)
    guest.reload()
    expect(guest.get_by_text("you are not a member")).to_be_visible()


def test_someone_with_an_account_signs_in_to_accept_an_invitation(site, admin, project, open_page):
    admin.create_project("Elsewhere").invite("noor")
    page = open_page(site, project.post("invitations", role="lead")["url"])
    page.get_by_role("button", name="I already have an account").click()
    sign_in(page, "noor")
    page.get_by_role("button", name="Join as noor").click()
    expect(page.get_by_role("heading", name="Set up your project")).to_be_visible()
    assert {m["name"]: m["role"] for m in project.get("members")}["noor"] == "lead"


def test_an_admin_resets_a_password_and_switches_an_account_off(site, project, open_page):
    project.invite("sam")
    page = open_page(site, "/users", "lead")
    row = page.get_by_role("row", name="sam")
    row.get_by_role("button", name="Reset password").click()
    sam = open_page(site, page.get_by_label("Reset link").input_value())
    sam.get_by_label("Password").fill("another-horse-8")
    sam.keyboard.press("Enter")
    expect(sam.get_by_role("link", name="Letters")).to_be_visible()

    page.keyboard.press("Escape")
    expect(row.get_by_role("button", name="Reset password")).to_be_focused()
    row.get_by_role("button", name="Switch off").click()
    page.get_by_role("dialog").get_by_role("button", name="Switch off").click()
    expect(row).to_contain_text("switched off")
    sam.reload()
    expect(sam.get_by_role("heading", name="Sign in")).to_be_visible()


def test_the_account_page_manages_the_password_and_tokens(site, project, open_page):
    project.invite("tess")
    page = open_page(site, "/account", "tess")
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill("another-horse-8")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your password has been changed.")).to_be_visible()

    page.get_by_label("What the token is for").fill("notebook")
    page.keyboard.press("Enter")
    secret = page.get_by_label("Your new token").input_value()
    script = Person(site)
    script.http.headers["Authorization"] = f"Bearer {secret}"
    assert script.get("/session")["user"]["username"] == "tess"

    page.get_by_role("row", name="notebook").get_by_role("button", name="Revoke").click()
    page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(page.get_by_role("row", name="notebook")).to_have_count(0)
    script.get("/projects", expect=401)
