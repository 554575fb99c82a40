"""Walks the OpenAPI schema, so that no route can be added without saying who may use it."""

import re

import jsonschema
import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator

from tests.support.api import Person

NEEDS = {
    "anyone": "get_session sign_in sign_out get_link redeem_link",
    "login": "change_password list_tokens create_token revoke_token list_projects",
    "annotator": """get_project get_schema get_progress claim save list_own_answers list_units
        get_document start_reading next_document split_unit merge_unit list_guidelines
        get_guidelines compare_guidelines mark_guidelines_read list_discussions get_discussion
        give_reason practise download_codebook list_codebook_losses""",
    "reviewer": """list_members list_documents list_iterations get_agreement list_jobs
        get_model export get_export_summary reveal list_metadata list_bulk_edits label_in_bulk
        undo_bulk_edit list_samples get_agreement_trend get_agreement_matrix list_compared_units
        download_agreement get_adjudication_queue get_unit_to_review resolve escalate find_doubts
        draw_cases conclude_case list_second_looks list_rounds get_quality download_quality
        list_scored_units draw_recheck end_recheck get_cost download_cost list_meetings
        log_meeting remove_meeting get_annotator_models compare_annotator_models get_teaching
        get_findings compute_findings download_findings get_auto_coding preview_auto_coding
        get_precision_curve list_export_losses download_report get_report_summary""",
    "lead": """create_project create_demo change_project start_project add_member change_member
        remove_member link_imported send_to_queue
        list_invitations create_invitation withdraw_invitation change_layer add_label
        save_guidelines preview_guidelines add_layer remove_layer draw_sample preview_sample
        delete_sample send_back preview_second_look cancel_second_look start_round change_round
        hand_on list_known_answers add_known_answers explain_known_answer remove_known_answer
        decide_on_practice set_teaching override_teacher drop_teacher_override freeze_model
        download_model ask_for_checks cancel_checks apply_auto_codes undo_auto_codes draw_audit
        auto_code_new_units download_archive import_codebook copy_codebook
        add_outline change_label delete_label merge_label list_imports upload get_import
        list_file_types
        change_import discard_import preview_import start_import retrain retry_job""",
    "admin": """list_users change_user create_reset_link list_restores restore_project
        discard_restore""",
}


@pytest.fixture(scope="module")
def openapi():
    schema = SchemaGenerator().get_schema(public=True)
    assert not GENERATOR_STATS
    return schema


def operations(openapi):
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def test_each_route_admits_exactly_the_roles_that_it_should(site, admin, lead, ann, openapi):
    outsider = admin.create_project("Other").invite("outsider")
    cast = [Person(site), outsider, ann, lead.invite("rev", "reviewer"), lead, admin]
    ranks = {name: rank for rank, names in enumerate(NEEDS.values()) for name in names.split()}
    assert {operation["operationId"] for *_, operation in operations(openapi)} == ranks.keys()

    for method, path, operation in operations(openapi):
        url = re.sub(r"{\w+}", "987654", path.replace("{project_id}", str(lead.project)))
        named = operation["operationId"] in ("create_project", "add_label")
        body = {"name": "x"} if named else {}
        for rank, person in enumerate(cast[:5] if "{project_id}" in path else cast):
            response = person.http.request(method, url, json=body)
            refused = response.status_code in (401, 403) or "no such project" in response.text
            assert refused == (rank < ranks[operation["operationId"]]), (method, path, rank)
            assert response.status_code < 500


def as_json_schema(node):
    """OpenAPI 3.0 spells “or null” its own way."""
    if isinstance(node, list):
        return [as_json_schema(item) for item in node]
    if not isinstance(node, dict):
        return node
    plain = {key: as_json_schema(value) for key, value in node.items()}
    return {"anyOf": [plain, {"type": "null"}]} if node.get("nullable") is True else plain


def test_responses_have_the_documented_shape(admin, openapi):
    demo = admin.inside(admin.post("/demo")["id"])
    demo.settle()
    demo.work(lambda _: ["Offer"], 2)
    ids = {
        "project_id": demo.project,
        "version": 0,
        "label_id": demo.get("discussions")[0]["label"],
        "unit_id": demo.get("adjudication")["units"][0]["id"],
        "import_id": demo.upload({"a.csv": "text,label\nHi there.,Offer\n"})["id"],
        "document_id": demo.get("documents")["documents"][0]["id"],
        "secret": demo.post("invitations", role="lead")["url"].rpartition("/")[2],
    }
    demo.post("known-answers", use="gold", selection={}, count=2)
    queries = {
        "preview_sample": {"size": 1},
        "preview_second_look": {"label": ids["label_id"]},
        "list_known_answers": {"use": "gold"},
        "list_scored_units": {"annotator": demo.id, "against": "gold"},
    }
    components = as_json_schema(openapi["components"])
    for method, path, operation in operations(openapi):
        name = operation["operationId"]
        if name == "claim" or (method == "GET" and not name.startswith(("export", "download"))):
            query = queries.get(name, {})
            response = admin.http.request(
                method, path.format(**ids), json={"hold": 5}, params=query
            )
            shape = operation["responses"]["200"]["content"]["application/json"]["schema"]
            jsonschema.validate(response.json(), shape | {"components": components})


@pytest.mark.parametrize(
    "body",
    ["{", "[]", '"x"', "[" * 100_000, *(f'{{"{key}": "\\ud800"}}' for key in ("name", "goal"))],
    ids=lambda body: body[:12],
)
def test_an_unreadable_body_gets_the_error_shape(admin, body):
    response = admin.http.post(
        "/api/projects", content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code in (400, 413) and response.json()["detail"]


def test_an_id_beyond_any_database_is_just_not_found(admin, lead):
    admin.get(f"/projects/{10**30}", expect=404)
    lead.get(f"documents/{10**30}", expect=404)


def test_another_host_is_refused_with_the_setting_to_change(site):
    response = site.client().get("/healthz", headers={"Host": "elsewhere.invalid"})
    assert response.status_code == 400 and "MOVESTEP_URL" in response.json()["detail"]
