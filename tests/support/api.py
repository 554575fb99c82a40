"""People using the public API, for tests and benchmarks alike."""

import json
import time
import uuid

PASSWORD = "correct-horse-7"


def wait_for(condition, seconds=60, pause=0.02):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(pause)
    return value


def jsonl(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


class Person:
    """`site` makes HTTP clients, and runs jobs where no worker does."""

    def __init__(self, site, http=None, name=None):
        self.site, self.name = site, name
        self.http = http or site.client()

    @classmethod
    def through_link(cls, site, url, name):
        person = cls(site, name=name)
        person.post(f"/links/{url.rpartition('/')[2]}", username=name, password=PASSWORD)
        person.use_token()
        return person

    def use_token(self):
        csrf = {"X-CSRFToken": self.http.cookies["movestep_csrf"]}
        token = self.request("POST", "/tokens", json={"name": "script"}, headers=csrf).json()
        self.http.cookies.clear()
        self.http.headers["Authorization"] = f"Bearer {token['secret']}"

    def url(self, path):
        return f"/api{path}"

    def request(self, method, path, expect=None, **options):
        response = self.http.request(method, self.url(path), **options)
        as_expected = response.status_code == expect if expect else response.is_success
        assert as_expected, f"{method} {path}: {response.status_code} {response.text[:500]}"
        return response

    def _json(self, *arguments, **options):
        response = self.request(*arguments, **options)
        return response.json() if response.content else None

    def get(self, path, expect=None, **query):
        return self._json("GET", path, expect, params=query)

    def post(self, path, expect=None, **body):
        return self._json("POST", path, expect, json=body)

    def patch(self, path, expect=None, **body):
        return self._json("PATCH", path, expect, json=body)

    def put(self, path, expect=None, **body):
        return self._json("PUT", path, expect, json=body)

    def delete(self, path, expect=None):
        return self._json("DELETE", path, expect)

    def create_project(self, name="Ads", **settings):
        return self.inside(self.post("/projects", name=name, **settings)["id"])

    def inside(self, project):
        return Member(self.site, self.http, self.name, project)


class Member(Person):
    """Paths without a leading slash are inside the project."""

    def __init__(self, site, http, name, project):
        super().__init__(site, http, name)
        self.project = project
        self._schema = None

    def url(self, path):
        if path.startswith("/"):
            return super().url(path)
        return f"/api/projects/{self.project}/{path}".rstrip("/")

    @property
    def id(self):
        return self.get("")["member"]

    def invite(self, name, role="annotator"):
        link = self.post("invitations", role=role)["url"]
        return Person.through_link(self.site, link, name).inside(self.project)

    def settle(self, seconds=300):
        """Wait until the project has no unfinished job, and return its jobs."""

        def finished():
            self.site.run_jobs()
            jobs = self.get("jobs")["jobs"]
            return all(job["state"] in ("done", "failed") for job in jobs) and (jobs,)

        return wait_for(finished, seconds)[0]

    def upload(self, files, expect=None, **options):
        """`files` maps names to their text, their bytes, or a list of exchange lines."""
        parts = [
            ("files", (name, jsonl(content) if isinstance(content, list) else content))
            for name, content in files.items()
        ]
        return self._json("POST", "imports", expect, files=parts, data=options)

    def import_files(self, files, **options):
        started = self.upload(files, start=True, **options)
        self.settle()
        return self.get(f"imports/{started['id']}")

    def import_lines(self, lines, **options):
        """Import exchange lines, which must succeed, and return the summary."""
        finished = self.import_files({"corpus.jsonl": lines}, **options)
        assert finished["summary"], finished["job"]["error"]
        return finished["summary"]

    def schema(self, fresh=True):
        if fresh or self._schema is None:
            self._schema = self.get("schema")
            self.layer = self._schema["layers"][0]["id"]
            self.ids = {label["path"]: label["id"] for label in self._schema["layers"][0]["labels"]}
        return self._schema

    def label(self, path):
        self.schema()
        return self.ids[path]

    def define(self, outline, expect=None):
        self.schema()
        return self.post(f"layers/{self.layer}/outline", expect, text=outline)

    def start(self):
        self.post("start")
        self.settle()

    def claim(self, hold=1):
        return self.post("queue", hold=hold)["assignments"]

    def submission(self, assignment, *paths, fresh=True, **fields):
        version = self.schema(fresh)["version"]
        body = {"id": str(uuid.uuid4()), "assignment": assignment["id"], "schema_version": version}
        if earlier := assignment.get("second_look"):
            body["base_revision"] = earlier["revision"]
        if not fields.get("skipped"):
            marked = [x for x in self._schema["layers"] if x["kind"] == "spans" and x["labels"]]
            body["answer"] = {str(layer["id"]): {"spans": []} for layer in marked}
            body["answer"][str(self.layer)] = {"labels": [self.ids[path] for path in paths]}
        return body | fields

    def answer(self, assignment, *paths, expect=None, hold=0, **fields):
        body = self.submission(assignment, *paths, hold=hold, **fields)
        return self.post("annotations", expect, **body)

    def work(self, labels_of, count=10**9):
        """Answer up to `count` units with `labels_of(assignment)`, and return them."""
        self.schema()
        done, hand = [], self.claim()
        while hand and len(done) < count:
            done.append(hand[0])
            hold = int(len(done) < count)
            saved = self.answer(hand[0], *labels_of(hand[0]), hold=hold, fresh=False)
            hand = saved["queue"]["assignments"]
        return done

    def export(self, **options):
        text = self.request("GET", "export", params=options).text
        return [json.loads(line) for line in text.split("\n") if line]
