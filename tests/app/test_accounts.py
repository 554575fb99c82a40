from datetime import timedelta

import pytest
from django.utils import timezone

from annotation_app.actions.links import create_setup_link
from annotation_app.models import ApiToken, Link, User
from tests.support.api import PASSWORD, Person


def secret_path(link):
    return f"/links/{link['url'].rpartition('/')[2]}"


def sign_in(site, name, password=PASSWORD, expect=None):
    person = Person(site)
    person.post("/session", expect, username=name, password=password)
    return person


def user_id(name):
    return User.objects.get(username=name).id


def test_the_first_setup_link_to_be_used_ends_them_all(site):
    first, second = create_setup_link(), create_setup_link()
    assert Person(site).get("/session")["needs_setup"] is True
    assert Person.through_link(site, first, "root").get("/session")["user"]["is_admin"] is True
    for secret in (first, second, create_setup_link()):
        Person(site).post(f"/links/{secret}", expect=404, username="x", password=PASSWORD)


@pytest.mark.parametrize(
    ("username", "password", "status"),
    [("new", "short", 400), ("new", "password", 400), ("LEAD", PASSWORD, 409), ("", PASSWORD, 400)],
)
def test_a_refused_account_leaves_the_invitation_usable(site, lead, username, password, status):
    path = secret_path(lead.post("invitations", role="reviewer"))
    Person(site).post(path, expect=status, username=username, password=password)
    assert Person(site).get(path) == {
        "kind": "invitation",
        "project": "Ads",
        "role": "reviewer",
        "username": None,
    }
    assert Person(site).post(path, username="new", password=PASSWORD)["project"] == lead.project
    Person(site).post(path, expect=404, username="again", password=PASSWORD)


def test_someone_with_a_login_joins_by_invitation(admin, ann):
    other = admin.create_project("Second")
    ann.post(secret_path(other.post("invitations", role="annotator")))
    assert [project["name"] for project in ann.get("/projects")] == ["Second", "Ads"]


def test_invitations_expire_and_can_be_withdrawn(site, lead):
    old, withdrawn = (lead.post("invitations", role="annotator") for _ in range(2))
    Link.objects.filter(pk=old["id"]).update(expires_at=timezone.now() - timedelta(seconds=1))
    lead.delete(f"invitations/{withdrawn['id']}")
    assert lead.get("invitations") == []
    for link in (old, withdrawn):
        Person(site).get(secret_path(link), expect=404)


def test_a_removed_leads_invitations_stop_working(site, lead):
    second = lead.invite("second", "lead")
    link = second.post("invitations", role="lead")
    lead.delete(f"members/{second.id}")
    second.post(secret_path(link), expect=404)


def test_a_project_keeps_a_lead(lead):
    lead.delete(f"members/{lead.id}", expect=409)
    lead.patch(f"members/{lead.id}", role="annotator", expect=409)


def test_a_reset_link_sets_the_password_and_ends_sessions_and_tokens(site, admin, ann):
    session = sign_in(site, "Ann")
    link = admin.post(f"/users/{user_id('ann')}/reset-link")
    Person(site).post(secret_path(link), password="another-phrase-9")
    sign_in(site, "ann", expect=400)
    sign_in(site, "ann", "another-phrase-9").get("/projects")
    session.get("/projects", expect=401)
    ann.get("/projects", expect=401)


def test_changing_a_password_needs_the_current_one(site, ann):
    ann.post("/password", current="wrong", new="another-phrase-9", expect=400)
    ann.post("/password", current=PASSWORD, new="another-phrase-9")
    sign_in(site, "ann", "another-phrase-9")


def test_wrong_passwords_lock_one_name_until_a_reset(site, admin, ann, bob):
    for attempt in range(9):
        sign_in(site, "ANN" if attempt % 2 else "ann", "wrong", expect=400)
    sign_in(site, "ann", "wrong", expect=429)
    sign_in(site, "Ann", expect=429)
    sign_in(site, "bob")
    link = admin.post(f"/users/{user_id('ann')}/reset-link")
    Person(site).post(secret_path(link), password=PASSWORD)
    sign_in(site, "ann")


def test_a_switched_off_account_is_shut_out_at_once(site, admin, ann):
    session = sign_in(site, "ann")
    admin.patch(f"/users/{user_id('ann')}", is_active=False)
    ann.get("/projects", expect=401)
    session.get("/projects", expect=401)
    admin.patch(f"/users/{user_id('admin')}", is_admin=False, expect=409)


def test_tokens_are_stored_hashed_and_revoked_only_by_their_owner(ann, bob):
    token = ann.post("/tokens", name="r script")
    assert token["secret"] not in str(list(ApiToken.objects.values()))
    assert all("secret" not in listed for listed in ann.get("/tokens"))
    bob.delete(f"/tokens/{token['id']}", expect=404)
    ann.http.headers["Authorization"] = f"Bearer {token['secret']}"
    ann.delete(f"/tokens/{token['id']}")
    ann.get("/projects", expect=401)


def test_a_session_needs_its_csrf_token(site, admin):
    browser = sign_in(site, "admin")
    browser.post("/projects", name="Forged", expect=403)
    elsewhere = {"Origin": "http://elsewhere.invalid"}
    credentials = {"username": "admin", "password": PASSWORD}
    Person(site).request("POST", "/session", 403, json=credentials, headers=elsewhere)
